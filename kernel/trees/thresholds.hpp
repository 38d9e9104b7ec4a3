// The cuts of a numeric column, from its counts by bin.
//
// The cuts between bins are scored outright. Those within a bin are bounded from above, and the
// bin is kept as a suspect only if they might still win.
#pragma once

#include <vector>

#include "trees/contest.hpp"

namespace ramita {

struct Suspect {
  int32_t column;
  uint32_t bin;
  bool has_missing, missing_left;
  double weight, ceiling, charge;
  size_t left;  // Where the tally of all that is left of the bin starts, in `ThresholdScan::lefts`.
};

class ThresholdScan {
 public:
  explicit ThresholdScan(Contest& contest) : contest_(contest) {}

  std::vector<Suspect> suspects;
  std::vector<double> lefts;

  void start() {
    suspects.clear();
    lefts.clear();
    left_.resize(contest_.judge.slots());
    bin_.resize(contest_.judge.slots());
  }

  // `one_value_in(bin)` says that a bin has no cuts within.
  template <class Count, class OneValue>
  void scan(int32_t column, const ColumnCounts<Count>& counts, OneValue one_value_in,
            double charge = 0) {
    contest_.judge.expect_thresholds(true);
    contest_.open(column, counts.has_missing, charge);
    std::ranges::fill(left_, 0);
    sweep(column, counts, one_value_in, false);
    if (!counts.has_missing) return;
    counts.read(counts.missing_bin, left_.data());
    sweep(column, counts, one_value_in, true);
  }

 private:
  template <class Count>
  static Cut after(const ColumnCounts<Count>& counts, size_t i, bool missing_left) {
    const uint32_t next = i + 1 < counts.filled.size() ? counts.filled[i + 1] : counts.missing_bin;
    return {counts.filled[i], kInfinity, missing_left, next};
  }

  template <class Count, class OneValue>
  void sweep(int32_t column, const ColumnCounts<Count>& counts, OneValue one_value_in,
             bool missing_left) {
    const Judge& judge = contest_.judge;
    const bool two_classes = judge.slots() == 2;
    double weight = judge.weight_of(left_.data());
    for (size_t i = 0; i < counts.filled.size(); ++i) {
      if (two_classes) {
        i = skip_hopeless(counts, i);
        if (i == counts.filled.size()) return;
        weight = left_[0] + left_[1];
      }
      const uint32_t bin = counts.filled[i];
      counts.read(bin, bin_.data());
      const double bin_weight = judge.weight_of(bin_.data());
      if (!one_value_in(bin) && may_hide_a_winner(weight, bin_weight)) {
        const double ceiling = judge.ceiling(left_.data(), weight, bin_.data(), bin_weight);
        if (contest_.within_reach(ceiling)) {
          suspects.push_back({column, bin, counts.has_missing, missing_left, bin_weight, ceiling,
                              judge.charge(), lefts.size()});
          lefts.insert(lefts.end(), left_.begin(), left_.end());
        }
      }
      for (size_t slot = 0; slot < left_.size(); ++slot) left_[slot] += bin_[slot];
      weight += bin_weight;
      contest_.offer(left_.data(), weight, after(counts, i, missing_left));
    }
  }

  bool may_hide_a_winner(double weight, double bin_weight) const {
    const Judge& judge = contest_.judge;
    // Along rows of one class the cost is least at an end, unless a limit on leaves bars that end.
    const bool one_class = std::find(bin_.data(), bin_.data() + judge.classes(), bin_weight) !=
                           bin_.data() + judge.classes();
    if (one_class && !judge.limits_leaves()) return false;
    return judge.may_reach_within(left_.data(), weight, bin_.data(), bin_weight);
  }

  // Judge::may_reach_within for two classes, kept in registers: most bins meet only this loop.
  template <class Count>
  size_t skip_hopeless(const ColumnCounts<Count>& counts, size_t i) {
    const Judge& judge = contest_.judge;
    const double total0 = judge.total()[0], total1 = judge.total()[1], total = judge.weight();
    const double limit = judge.two_class_limit();
    const Count* first = counts.counts + counts.slots[0];
    const Count* second = counts.counts + counts.slots[1];
    double left0 = left_[0], left1 = left_[1];
    double spread = (left0 + left1) * (total - left0 - left1);
    for (; i < counts.filled.size(); ++i) {
      const size_t at = counts.filled[i] * counts.width;
      const double end0 = left0 + first[at], end1 = left1 + second[at];
      const double most = std::max(end1 * total0 - left0 * total1, end0 * total1 - left1 * total0);
      const double end_spread = (end0 + end1) * (total - (end0 + end1));
      if (most * most >= limit * std::min(spread, end_spread)) break;
      left0 = end0;
      left1 = end1;
      spread = end_spread;
    }
    left_[0] = left0;
    left_[1] = left1;
    return i;
  }

  Contest& contest_;
  std::vector<double> left_, bin_;
};

}  // namespace ramita
