// One pass over a worker's rows for one tree: the class counts that the driver has asked for.
#pragma once

#include <span>
#include <vector>

#include "cluster/descent.hpp"
#include "cluster/windows.hpp"

namespace ramita::cluster {

class HistogramCounter {
 public:
  // `counted` are the nodes to count by bin. A node's windows are together, by column and value.
  // Only the rows whose role is below `roles_used` are counted.
  HistogramCounter(Bins bins, size_t classes, bool weighted, uint8_t roles_used,
                   std::span<const int32_t> counted, std::span<const Window> windows);

  // The rows of a run must be in the order of their roles.
  void add(const Chunk& chunk, std::span<const uint32_t> order, std::span<const Run> runs);

  const Bins& bins() const { return bins_; }
  size_t classes() const { return classes_; }
  bool weighted() const { return weighted_; }

  std::vector<Count> histograms;                         // By counted node, bin and class.
  std::vector<Count> slice_counts;                       // By slice and class.
  std::vector<double> histogram_weights, slice_weights;  // Like those two, if `weighted`.
  std::vector<double> slice_low, slice_high;
  std::vector<Listed> listed;

 private:
  // The windows of one node on one column.
  struct WindowGroup {
    int32_t column, node;
    uint32_t begin, end;
  };
  struct Labelled {
    uint32_t row;
    int32_t label;
  };
  // A row in a bin that has windows.
  struct Candidate {
    uint32_t row, first_window, last_window;
  };

  template <class Bin>
  void count(const Bin* bins, size_t column, const double* weights);
  void find_candidates(const NumberBin* bins, const WindowGroup& group);
  void record_candidates(const double* column, const Chunk& chunk);
  void record(const Listed& row);

  Bins bins_;
  size_t classes_;
  bool weighted_;
  uint8_t roles_used_;
  std::vector<int32_t> counted_;
  std::vector<Window> windows_;
  std::vector<size_t> first_slice_;
  std::vector<NumberBin> bin_of_window_;
  std::vector<WindowGroup> groups_;                 // By column.
  std::vector<std::span<const uint32_t>> rows_of_;  // By node, up to the last that is asked about.
  std::vector<Labelled> labelled_;                  // The rows of each counted node in turn.
  std::vector<Candidate> candidates_;
};

}  // namespace ramita::cluster
