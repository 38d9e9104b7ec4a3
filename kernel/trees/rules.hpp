// What a grower is asked for.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace ramita {

enum class Criterion { gini, entropy, gain_ratio, purity };

inline constexpr size_t kUnlimited = std::numeric_limits<int32_t>::max();

// Gains are in weight × impurity, with entropy in nats.
struct Rules {
  Criterion criterion = Criterion::gini;
  bool multiway = false;
  size_t max_depth = kUnlimited;
  size_t max_leaves = kUnlimited;  // A limit makes growth best-first.
  size_t min_split_rows = 2;
  size_t min_leaf_rows = 1;
  double min_leaf_weight = 0;
  double min_gain = 0;
  size_t exact_categories = 12;  // Up to this many, all subsets are tried.

  // A column with many questions to choose from finds a good one by luck, unless it pays for them.
  // These are taken from its gain, in units of `row_weight`.
  double threshold_charge = 0;  // Times the logarithm of the number of thresholds.
  double category_charge = 0;   // For each category past the second.
  double lone_charge = 0;       // Besides, for each category: over the number of its rows.
  double row_weight = 1;

  // A node has no more values than its column has `bins`, nor than it has rows.
  double charge_for_thresholds(size_t bins, double weight) const {
    if (threshold_charge == 0) return 0;
    const double values = std::min(static_cast<double>(bins), weight / row_weight);
    return threshold_charge * row_weight * std::log(std::max(1.0, values - 1));
  }

  // The expert's steering. Each is empty, or has an entry for each column.
  // 1 if the second of two classes may not get rarer past a threshold, -1 if not commoner, or 0.
  std::vector<int8_t> directions;
  // What a column's gain is multiplied by, until a question above has paid for it. Up to 1.
  std::vector<double> gain_factors;

  // For the trees of a forest.
  size_t columns_tried = kUnlimited;  // Drawn at random at each node.
  uint64_t seed = 0;
};

}  // namespace ramita
