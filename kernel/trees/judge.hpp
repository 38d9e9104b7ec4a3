// Scores the ways to divide one node's rows.
//
//   tally   the weight of each class that the node has and then, if needed, a count of rows
//   cost    weight × impurity: the sum over the branches is what a question tries to lower
//   gain    the node's cost less that sum
//
// Every cost is concave in the tally. The bounds here, and the shortcuts elsewhere, rest on that.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

#include "common/shape.hpp"
#include "trees/rules.hpp"

namespace ramita {

inline double x_log_x(double x) {
  constexpr uint32_t kSize = 1 << 16;
  static const std::vector<double> table = [] {
    std::vector<double> values(kSize);
    for (uint32_t i = 1; i < kSize; ++i) values[i] = i * std::log(i);
    return values;
  }();
  if (x < kSize) {
    const auto whole = static_cast<uint32_t>(x);
    if (whole == x) return table[whole];
  }
  return x * std::log(x);
}

struct Score {
  double gain = -kInfinity;
  double tie_break = 0;    // For purity: the gain in Gini.
  double information = 0;  // For gain ratio: weight × the entropy of the branches' sizes.
};

class Judge {
 public:
  Judge(const Rules& rules, bool counts_rows) : rules_(rules), counts_rows_(counts_rows) {}

  void start(std::span<const double> tally) {
    total_.assign(tally.begin(), tally.end());
    classes_ = tally.size() - counts_rows_;
    weight_ = weight_of(total_.data());
    cost_ = cost(rules_.criterion, [&](size_t c) { return total_[c]; }, weight_);
    gini_ = cost(Criterion::gini, [&](size_t c) { return total_[c]; }, weight_);
    slack_ = 1e-13 * weight_;
    least_weight_ = rules_.min_leaf_weight;
    factors_.resize(classes_);
    for (size_t c = 0; c < classes_; ++c) {
      factors_[c] = 1 / (rules_.criterion == Criterion::gini ? weight_ : total_[c]);
    }
    charge_ = 0;
    aim_at(-kInfinity);
  }

  double charge() const { return charge_; }
  size_t slots() const { return total_.size(); }
  size_t classes() const { return classes_; }
  const double* total() const { return total_.data(); }
  double weight() const { return weight_; }
  double weight_of(const double* tally) const {
    return std::accumulate(tally, tally + classes_, 0.0);
  }
  // Scores this close are a tie: the difference is rounding.
  double tolerance() const { return slack_; }
  bool lowers_impurity(double gain) const { return gain > slack_; }
  bool is_perfect(const Score& score) const { return score.gain >= cost_ - slack_; }

  // Above 0 if `score` is better than `other`, 0 for a tie.
  int compare(const Score& score, const Score& other) const {
    const double lead = score.gain - other.gain, second = score.tie_break - other.tie_break;
    if (std::abs(lead) > slack_) return lead > 0 ? 1 : -1;
    return (second > slack_) - (second < -slack_);
  }

  // C4.5 wants a tenth of a class's fair share of the rows, up to 25, on each side of a threshold.
  void expect_thresholds(bool thresholds) {
    if (rules_.criterion != Criterion::gain_ratio) return;
    const double side = std::min(25 * rules_.row_weight, weight_ / (10.0 * classes_));
    least_weight_ = std::max(rules_.min_leaf_weight, thresholds ? side : 0);
  }

  bool limits_leaves() const { return counts_rows_ || least_weight_ > 0; }
  bool may_be_leaf(const double* tally, double weight) const {
    return weight > 0 && weight >= least_weight_ &&
           (!counts_rows_ || tally[classes_] >= rules_.min_leaf_rows);
  }
  bool rest_may_be_leaf(const double* tally, double weight) const {
    return weight < weight_ && weight_ - weight >= least_weight_ &&
           (!counts_rows_ || total_[classes_] - tally[classes_] >= rules_.min_leaf_rows);
  }
  bool allows(const double* left, double weight) const {
    return may_be_leaf(left, weight) && rest_may_be_leaf(left, weight);
  }

  // Sets the score that `may_reach` tests for, and what is taken from each gain from now on.
  void aim_at(double value, double charge = 0) {
    charge_ = charge;
    const double gain = value + charge - 2 * slack_;
    if (gain <= 0 || rules_.criterion == Criterion::purity) {
      limit_ = 0;
    } else if (rules_.criterion == Criterion::gini) {
      limit_ = gain;
    } else {
      limit_ = gain * (1 + gain / weight_ / 2);  // The start of weight × expm1(gain / weight).
    }
  }

  // A test with no division or logarithm, false only if the cut falls short of the aim. The sum
  // over the two weights is the gain in Gini, or else Pearson's chi-squared, which bounds
  // entropy's.
  bool may_reach(const double* left, double weight) const {
    double sum = 0;
    for (size_t c = 0; c < classes_; ++c) {
      const double excess = left[c] * weight_ - weight * total_[c];
      sum += factors_[c] * excess * excess;
    }
    return sum >= limit_ * weight * (weight_ - weight);
  }

  // The same test, for all the cuts that add any part of `bin` to `left`.
  bool may_reach_within(const double* left, double weight, const double* bin,
                        double bin_weight) const {
    double sum = 0;
    for (size_t c = 0; c < classes_; ++c) {
      const double excess = left[c] * weight_ - weight * total_[c];
      const double most = std::max(excess + bin[c] * (weight_ - total_[c]),
                                   (bin_weight - bin[c]) * total_[c] - excess);
      sum += factors_[c] * most * most;
    }
    const double end = weight + bin_weight;
    return sum >= limit_ * std::min(weight * (weight_ - weight), end * (weight_ - end));
  }

  // With two classes the excesses are opposite, and one of them squared can face this limit.
  double two_class_limit() const { return limit_ / (factors_[0] + factors_[1]); }

  Score score(const double* left, double weight) const {
    const auto own = [&](size_t c) { return left[c]; };
    return finish([&](Criterion criterion) { return cut_cost(criterion, own, weight); },
                  [&] { return split_information(weight); });
  }

  // For a question with any number of branches, whose tallies follow one another.
  Score score_branches(std::span<const double> tallies) const {
    const auto sum = [&](auto&& term) {
      double total = 0;
      for (size_t at = 0; at < tallies.size(); at += slots()) {
        total += term(&tallies[at], weight_of(&tallies[at]));
      }
      return total;
    };
    return finish(
        [&](Criterion criterion) {
          return sum([&](const double* tally, double weight) {
            return cost(criterion, [&](size_t c) { return tally[c]; }, weight);
          });
        },
        [&] { return x_log_x(weight_) - sum([](const double*, double w) { return x_log_x(w); }); });
  }

  // No cut that adds a part of `bin` to `left` scores above this.
  double ceiling(const double* left, double weight, const double* bin, double bin_weight) const {
    return cost_ - charge_ -
           (classes_ == 2 ? least_corner(left, weight, bin, bin_weight)
                          : least_chord(left, weight, bin, bin_weight));
  }

 private:
  template <class Tally>
  double cost(Criterion criterion, Tally tally, double weight) const {
    double sum = 0;
    if (weight <= 0) return 0;
    if (criterion == Criterion::gini) {
      for (size_t c = 0; c < classes_; ++c) sum += tally(c) * tally(c);
      return weight - sum / weight;
    }
    if (criterion == Criterion::purity) {
      for (size_t c = 0; c < classes_; ++c) sum = std::max(sum, tally(c));
      return weight - sum;
    }
    for (size_t c = 0; c < classes_; ++c) sum += x_log_x(tally(c));
    return x_log_x(weight) - sum;
  }

  template <class Tally>
  double cut_cost(Criterion criterion, Tally left, double weight) const {
    const auto right = [&](size_t c) { return total_[c] - left(c); };
    return cost(criterion, left, weight) + cost(criterion, right, weight_ - weight);
  }

  double split_information(double weight) const {
    return x_log_x(weight_) - (x_log_x(weight) + x_log_x(weight_ - weight));
  }

  template <class Cost, class Information>
  Score finish(Cost&& cost_by, Information&& information) const {
    const double gain = cost_ - cost_by(rules_.criterion) - charge_;
    if (rules_.criterion == Criterion::purity) return {gain, gini_ - cost_by(Criterion::gini)};
    return {gain, 0, rules_.criterion == Criterion::gain_ratio ? information() : 0};
  }

  // The cuts within a bin lie in a box, and a concave cost is least at one of its corners.
  double least_corner(const double* left, double weight, const double* bin,
                      double bin_weight) const {
    const auto corner = [&](double first, double second, double added) {
      const auto tally = [&](size_t c) { return left[c] + (c == 0 ? first : second); };
      return cut_cost(rules_.criterion, tally, weight + added);
    };
    return std::min({corner(0, 0, 0), corner(bin[0], 0, bin[0]), corner(0, bin[1], bin[1]),
                     corner(bin[0], bin[1], bin_weight)});
  }

  // With more classes there are too many corners. But by concavity, a row of class c raises a
  // side's cost by no less than its share of what a whole bin of class c would. Send each row to
  // the side where that is less.
  double least_chord(const double* left, double weight, const double* bin,
                     double bin_weight) const {
    const auto left_of = [&](size_t c) { return left[c]; };
    const auto right_of = [&](size_t c) { return total_[c] - left[c] - bin[c]; };
    const double right_weight = weight_ - weight - bin_weight;
    const double left_cost = cost(rules_.criterion, left_of, weight);
    const double right_cost = cost(rules_.criterion, right_of, right_weight);
    double added = 0;
    for (size_t c = 0; c < classes_; ++c) {
      if (bin[c] == 0) continue;
      added += bin[c] * std::min(rise(left_cost, weight, left_of(c), bin_weight),
                                 rise(right_cost, right_weight, right_of(c), bin_weight));
    }
    return left_cost + right_cost + added / bin_weight;
  }

  // How much a side's cost rises when one class, of which it has `own`, gains `extra`.
  double rise(double cost, double weight, double own, double extra) const {
    if (rules_.criterion == Criterion::gini) {
      const double squares = (weight - cost) * weight + extra * (2 * own + extra);
      return weight + extra - squares / (weight + extra) - cost;
    }
    if (rules_.criterion == Criterion::purity) {
      return weight + extra - std::max(weight - cost, own + extra) - cost;
    }
    return x_log_x(weight + extra) - x_log_x(weight) - (x_log_x(own + extra) - x_log_x(own));
  }

  const Rules& rules_;
  bool counts_rows_;
  size_t classes_ = 0;
  std::vector<double> total_, factors_;
  double weight_ = 0, cost_ = 0, gini_ = 0;
  double slack_ = 0, least_weight_ = 0, limit_ = 0, charge_ = 0;
};

}  // namespace ramita
