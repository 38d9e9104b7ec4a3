// The best question found so far for a node. The order in which questions are offered is of no
// account: ties go to the earlier column, then the lower threshold.
#pragma once

#include <cstdint>
#include <tuple>
#include <utility>
#include <vector>

#include "trees/judge.hpp"

namespace ramita {

// Where a numeric column is cut.
struct Cut {
  uint32_t bin = 0;
  double value = kInfinity;  // The greatest value on the left, if the cut is within the bin.
  bool missing_left = false;
  uint32_t next_bin = 0;  // The first on the right: the missing bin for "is it missing?".

  auto place() const { return std::tuple(bin, value, missing_left); }
};

struct Split {
  Score score;
  double charge = 0;  // What was taken from the gain.
  int32_t column = -1;
  size_t branches = 2;
  bool saw_missing = false;
  Cut cut;
  // For a categorical column: (code, branch), ascending. Missing is the code after the last.
  std::vector<std::pair<int32_t, int32_t>> categories;
};

class Contest {
 public:
  Contest(const Rules& rules, bool counts_rows) : judge(rules, counts_rows), rules_(rules) {}

  void start(std::span<const double> tally) {
    judge.start(tally);
    best.score = {};
    best.column = -1;
  }

  // Readies the judge's quick tests for the questions of one column.
  void open(int32_t column, bool has_missing, double charge = 0) {
    column_ = column;
    has_missing_ = has_missing;
    charge_ = charge;
    direction_ = rules_.directions.empty() ? 0 : rules_.directions[column];
    judge.aim_at(best.score.gain, charge);
  }

  // Offers a cut of the open column, and says whether it took the lead.
  bool offer(const double* left, double weight, const Cut& cut = {}) {
    if (!judge.may_reach(left, weight) || !judge.allows(left, weight)) return false;
    if (direction_ != 0 && goes_against_direction(left, weight)) return false;
    return offer(judge.score(left, weight), cut);
  }

  bool offer(const Score& score, const Cut& cut = {}, size_t branches = 2) {
    const int lead = judge.compare(score, best.score);
    const bool earlier = std::pair(column_, cut.place()) < std::pair(best.column, best.cut.place());
    if (lead < 0 || (lead == 0 && !earlier)) return false;
    best.score = score;
    best.charge = charge_;
    best.column = column_;
    best.branches = branches;
    best.saw_missing = has_missing_;
    best.cut = cut;
    judge.aim_at(score.gain, charge_);
    return true;
  }

  bool within_reach(double ceiling) const {
    return ceiling >= best.score.gain - 2 * judge.tolerance();
  }

  Judge judge;
  Split best;

 private:
  bool goes_against_direction(const double* left, double weight) const {
    return direction_ * (left[1] * judge.weight() - judge.total()[1] * weight) > 0;
  }

  const Rules& rules_;
  int direction_ = 0;
  int32_t column_ = 0;
  bool has_missing_ = false;
  double charge_ = 0;
};

// One column's counts at a node: `width` of them for each bin, with missing values in the last.
template <class Count>
struct ColumnCounts {
  const Count* counts;
  size_t width;
  std::span<const uint32_t> slots;   // Which of the `width` make up a tally.
  std::span<const uint32_t> filled;  // The bins that have rows, ascending, without the last.
  uint32_t missing_bin;
  bool has_missing;

  void read(size_t bin, double* tally) const {
    for (size_t i = 0; i < slots.size(); ++i) tally[i] = counts[bin * width + slots[i]];
  }
};

}  // namespace ramita
