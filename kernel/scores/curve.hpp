// The loops behind a ROC curve: part the scores by class and, once numpy has sorted each part,
// merge them. Sorting bare numbers is several times faster than sorting rows by their numbers.
#pragma once

#include <cstddef>
#include <span>
#include <utility>

namespace ramita::scores {

using Scores = std::span<const double>;

// Fills `parted` with the negatives' scores, then the positives'. Returns how many are negative.
size_t part_by_class(std::span<const bool> is_positive, Scores scores, std::span<double> parted);

// One entry for each distinct score, highest first: the rows of each class that reach it.
struct CurveOut {
  double *thresholds, *tp, *fp;
};

// Both inputs rise. Returns the number of entries written.
size_t merge_classes(Scores negatives, Scores positives, CurveOut out);

// A row's placement is the share of the other class that it is rightly ordered against, with ties
// as halves. The AUC is the mean placement in either class.
struct CurveSummary {
  double auc, positive_spread, negative_spread;  // Spreads are variances of placements.
  double average_precision;
};

CurveSummary summarise(Scores tp, Scores fp);

// Over all the rows: the squares of the errors of their probabilities, and the squares of those.
// With `flipped`, the thresholds are the negative class's probabilities.
std::pair<double, double> squared_errors(Scores thresholds, Scores tp, Scores fp, bool flipped);

}  // namespace ramita::scores
