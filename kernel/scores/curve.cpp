#include "scores/curve.hpp"

#include <algorithm>
#include <limits>

namespace ramita::scores {

size_t part_by_class(std::span<const bool> is_positive, Scores scores, std::span<double> parted) {
  // Each score is written at both ends of the gap, and one end advances: no branch to mispredict.
  size_t front = 0, back = parted.size();
  for (size_t row = 0; row < scores.size(); ++row) {
    parted[front] = parted[back - 1] = scores[row];
    front += !is_positive[row];
    back -= is_positive[row];
  }
  return front;
}

size_t merge_classes(Scores negatives, Scores positives, CurveOut out) {
  constexpr double kNone = -std::numeric_limits<double>::infinity();
  size_t n = negatives.size(), p = positives.size(), entries = 0;
  double last = std::numeric_limits<double>::quiet_NaN();
  for (size_t left = n + p; left > 0; --left) {
    const double negative = n ? negatives[n - 1] : kNone, positive = p ? positives[p - 1] : kNone;
    const bool takes_positive = (p > 0) & !(negative > positive);
    const double score = std::max(negative, positive);
    p -= takes_positive;
    n -= !takes_positive;
    entries += score != last;
    out.thresholds[entries - 1] = last = score;
    out.tp[entries - 1] = static_cast<double>(positives.size() - p);
    out.fp[entries - 1] = static_cast<double>(negatives.size() - n);
  }
  return entries;
}

CurveSummary summarise(Scores tp, Scores fp) {
  const double positives = tp.back(), negatives = fp.back();
  // Sums of twice the rows of the other class above each row: whole numbers stay exact.
  double above = 0, positive_squares = 0, negative_squares = 0, precisions = 0;
  double tp_before = 0, fp_before = 0;
  for (size_t i = 0; i < tp.size(); ++i) {
    const double new_tp = tp[i] - tp_before, new_fp = fp[i] - fp_before;
    const double tp_above = tp[i] + tp_before, fp_above = fp[i] + fp_before;
    above += new_fp * tp_above;
    negative_squares += new_fp * tp_above * tp_above;
    positive_squares += new_tp * fp_above * fp_above;
    precisions += new_tp * tp[i] / std::max(tp[i] + fp[i], std::numeric_limits<double>::min());
    tp_before = tp[i];
    fp_before = fp[i];
  }
  const double pairs = positives * negatives, auc = above / (2 * pairs);
  return {auc, std::max(0.0, positive_squares / (4 * pairs * negatives) - (1 - auc) * (1 - auc)),
          std::max(0.0, negative_squares / (4 * pairs * positives) - auc * auc),
          precisions / positives};
}

std::pair<double, double> squared_errors(Scores thresholds, Scores tp, Scores fp, bool flipped) {
  double sum = 0, squares = 0, tp_before = 0, fp_before = 0;
  for (size_t i = 0; i < tp.size(); ++i) {
    const double chance = flipped ? 1 - thresholds[i] : thresholds[i];
    const double if_positive = (1 - chance) * (1 - chance), if_negative = chance * chance;
    const double of_positives = (tp[i] - tp_before) * if_positive;
    const double of_negatives = (fp[i] - fp_before) * if_negative;
    sum += of_positives + of_negatives;
    squares += of_positives * if_positive + of_negatives * if_negative;
    tp_before = tp[i];
    fp_before = fp[i];
  }
  return {sum, squares};
}

}  // namespace ramita::scores
