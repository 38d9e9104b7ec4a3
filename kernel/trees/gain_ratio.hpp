// C4.5's choice among the columns (Quinlan, 1993).
//
// The plain ratio favours a question that peels off a few rows, since its divisor is then tiny. So
// each column's question is chosen by gain, and only those of at least the mean gain compete.
#pragma once

#include <span>

#include "trees/contest.hpp"

namespace ramita {

// `splits` has the best question of each column that has one. Ties go to the earliest.
inline Split best_by_gain_ratio(std::span<const Split> splits, const Judge& judge) {
  double mean = 0;
  for (const Split& split : splits) mean += split.score.gain / static_cast<double>(splits.size());
  Split best;
  double best_ratio = -kInfinity;
  for (const Split& split : splits) {
    const Score& score = split.score;
    if (score.gain < mean - judge.tolerance()) continue;
    const bool gains = judge.lowers_impurity(std::abs(score.gain));
    const double ratio = gains ? score.gain / std::max(score.information, judge.tolerance()) : 0;
    if (ratio <= best_ratio + 1e-11) continue;
    best = split;
    best_ratio = ratio;
  }
  return best;
}

}  // namespace ramita
