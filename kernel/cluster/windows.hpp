// A closer look at a range of one column's values, among the rows of one node.
#pragma once

#include <algorithm>
#include <span>

#include "cluster/chunk.hpp"

namespace ramita::cluster {

// The twin of ramita.cluster.counting.WINDOW.
struct Window {
  double low, high;
  int32_t node, column;
  uint32_t slices;  // How many equal slices to count it in; 0 to list its values.
  uint32_t cells;   // The size of the answer: its slices, or its rows.

  uint32_t slice_of(double value) const {
    const double share = (value / 2 - low / 2) / (high / 2 - low / 2);  // Halves can't overflow.
    return share < 1 ? static_cast<uint32_t>(share * slices) : slices - 1;
  }
};

// The twin of ramita.cluster.counting.LISTED.
struct Listed {
  double value, weight;
  uint32_t window;
  int32_t label;
};

// The rows of each class in some bins or slices, and their weights unless each weighs 1.
struct ClassTotals {
  std::span<const Count> rows;
  std::span<const double> weights;

  double weight(size_t at) const { return weights.empty() ? rows[at] : weights[at]; }
};

// What was seen through some windows. Their slices follow one another.
struct WindowCounts {
  ClassTotals totals;  // By slice and class.
  std::span<const double> low, high;
  std::span<const Listed> listed;
};

}  // namespace ramita::cluster
