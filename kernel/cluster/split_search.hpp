// The search for one node's best question, by a driver that has counts and no rows.
//
//   counts by bin --scan--> the best cut between ranges, and the ranges that might hide a better
//        ^                                                         |
//        +------- narrower ranges <--the workers look-- windows <--+
//
// It ends when no range is in doubt, and the question is then the one that one machine would ask.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cluster/windows.hpp"
#include "trees/gain_ratio.hpp"
#include "trees/thresholds.hpp"

namespace ramita::cluster {

// What all the nodes of a tree share.
struct SearchSettings {
  Bins bins;
  Rules rules;
  std::vector<double> class_weights;
  size_t most_windows;  // For one node in one round.
  size_t cells;         // What one round's windows share, in slices and listed values.
};

struct BestSplit {
  Question question;
  double gain;
  bool lowers_impurity;
  std::pair<double, double> gap;  // No row has a value between these, and a threshold does.
  std::vector<int64_t> rows;      // By branch.
  std::vector<bool> are_mixed;    // Whether each branch has more than one class.
};

class SplitSearch {
 public:
  // `histogram` is by bin and class. `settings` must outlive the search.
  SplitSearch(const SearchSettings& settings, int32_t node, const ClassTotals& histogram);

  size_t classes() const { return settings_.class_weights.size(); }
  // What to look at next: nothing once the question is certain.
  const std::vector<Window>& windows() const { return windows_; }
  // `seen.listed` numbers the windows from `first_window`.
  void narrow(const WindowCounts& seen, size_t first_window);
  // The best question so far, if there is one that gains enough.
  std::optional<BestSplit> best_split() const;

 private:
  struct Range {
    double low, high;  // For a categorical column, both are the category's code.
    bool is_tight;     // Whether the node itself has these two values.
  };

  // A column's ranges that have rows, ascending, and a tally for each, then one for missing values.
  struct Line {
    int32_t column;
    std::vector<Range> ranges;
    std::vector<double> tallies;
  };

  struct Place {
    int32_t column;
    uint32_t range;
    auto operator<=>(const Place&) const = default;
  };

  size_t width() const { return present_.size() + 1; }
  const Line& line_of(int32_t column) const;
  bool append_tally(Line& line, const ClassTotals& totals, size_t place) const;
  void append_values(Line& line, std::span<Listed> listed) const;
  void scan();
  void choose_windows(std::vector<Suspect> suspects);

  const SearchSettings& settings_;
  int32_t node_;
  std::vector<uint32_t> present_;  // The classes that the node has. A tally adds a count of rows.
  std::vector<double> total_;
  std::vector<Line> lines_;  // Only those that may still win.
  Split best_;
  bool gains_enough_ = false, lowers_impurity_ = false;
  std::vector<Window> windows_;
  std::vector<Place> places_;  // Of the windows.
};

}  // namespace ramita::cluster
