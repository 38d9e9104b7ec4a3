// How well each class's score ranks that class above the rest, without sorting the rest.
//
// A curve's area does not change when the negatives that lie between two positives are merged. So
// only a class's own scores are sorted, and each row of scores is dealt into a gap or onto a tie.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/stop.hpp"
#include "scores/curve.hpp"

namespace ramita::scores {

// Entry i stands for `weights[i]` of class `actual[i]`, with the scores in row `leaves[i]`.
struct Entries {
  std::span<const int64_t> leaves, actual;
  Scores weights;
};

// `scores` is by row and class. The AUC and its spreads give every class the same weight, as Hand
// and Till's does; average precision does not. All are NaN for a class that has no weight.
std::vector<CurveSummary> rank_classes(Scores scores, size_t classes, Entries entries, Stop& stop);

}  // namespace ramita::scores
