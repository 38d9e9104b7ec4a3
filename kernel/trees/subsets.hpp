// The questions of a categorical column, from its counts by category.
//
// Missing values are one more group beside the categories, so "is it missing?" is a subset too.
#pragma once

#include <algorithm>
#include <bit>
#include <numeric>
#include <vector>

#include "trees/contest.hpp"

namespace ramita {

class SubsetScan {
 public:
  SubsetScan(const Rules& rules, Contest& contest)
      : rules_(rules), contest_(contest), judge_(contest.judge) {}

  template <class Count>
  void scan(int32_t column, const ColumnCounts<Count>& counts) {
    const size_t categories = counts.filled.size();
    if (categories + counts.has_missing < 2) return;
    codes_.assign(counts.filled.begin(), counts.filled.end());
    if (counts.has_missing) codes_.push_back(counts.missing_bin);
    tallies_.resize(groups() * judge_.slots());
    weights_.resize(groups());
    for (size_t group = 0; group < groups(); ++group) {
      counts.read(codes_[group], tally(group));
      weights_[group] = judge_.weight_of(tally(group));
    }
    contest_.judge.expect_thresholds(false);
    contest_.open(column, counts.has_missing, charge());
    if (rules_.multiway && groups() > 2) return one_branch_each(categories);
    if (groups() > 3 && !could_win_apart()) return;

    chosen_score_ = {};
    if (groups() > 2 && judge_.classes() == 2 && !judge_.limits_leaves()) {
      try_in_order_of(0);  // The best subset is then a run in this order (Breiman et al., 1984).
    } else if (categories <= std::max<size_t>(rules_.exact_categories, 2)) {
      try_all_subsets();
    } else {
      try_orders_and_climb();
    }
    if (chosen_score_.gain > -kInfinity && contest_.offer(chosen_score_)) record_subset();
  }

 private:
  static constexpr size_t kMostOrders = 8, kMostClimbs = 8;

  size_t groups() const { return codes_.size(); }
  double* tally(size_t group) { return &tallies_[group * judge_.slots()]; }

  double charge() const {
    if (rules_.category_charge == 0) return 0;
    double lone = 0;
    for (const double weight : weights_) lone += std::min(1.0, rules_.row_weight / weight);
    const double each = rules_.category_charge + rules_.lone_charge * lone / groups();
    return each * rules_.row_weight * static_cast<double>(groups() - 2);
  }

  // Merging groups never raises a gain, so keeping them all apart bounds every subset's.
  bool could_win_apart() const {
    return contest_.within_reach(judge_.score_branches(tallies_).gain);
  }

  void empty_left() {
    on_left_.assign(groups(), false);
    left_.assign(judge_.slots(), 0);
    left_weight_ = 0;
  }

  void move(size_t group) {
    const double sign = (on_left_[group] ^= 1) ? 1 : -1;
    const double* moved = tally(group);
    for (size_t slot = 0; slot < left_.size(); ++slot) left_[slot] += sign * moved[slot];
    left_weight_ += sign * weights_[group];
  }

  // Whether the left side is the column's best so far. With `screened`, only if it can also win.
  bool improves(bool screened) {
    if (screened && !judge_.may_reach(left_.data(), left_weight_)) return false;
    if (!judge_.allows(left_.data(), left_weight_)) return false;
    const Score score = judge_.score(left_.data(), left_weight_);
    if (judge_.compare(score, chosen_score_) <= 0) return false;
    chosen_score_ = score;
    return true;
  }

  // In Gray code order, where each subset is one move from the last.
  void try_all_subsets() {
    empty_left();
    for (uint32_t step = 1; step < uint32_t{1} << (groups() - 1); ++step) {
      move(std::countr_zero(step));
      if (improves(true)) chosen_ = on_left_;
    }
  }

  void try_in_order_of(size_t label, bool screened = true) {
    order_.clear();
    for (uint32_t group = 0; group < groups(); ++group) {
      order_.emplace_back(tally(group)[label] / weights_[group], group);
    }
    std::ranges::sort(order_);
    empty_left();
    size_t best_run = 0;
    for (size_t run = 1; run < groups(); ++run) {
      move(order_[run - 1].second);
      if (improves(screened)) best_run = run;
    }
    if (best_run == 0) return;
    chosen_.assign(groups(), false);
    for (size_t i = 0; i < best_run; ++i) chosen_[order_[i].second] = true;
  }

  // The heuristic: the best run in the order of each of the heaviest classes' shares, then single
  // groups moved across for as long as that helps.
  void try_orders_and_climb() {
    std::vector<size_t> labels(judge_.classes());
    std::iota(labels.begin(), labels.end(), 0);
    std::ranges::stable_sort(labels, std::greater{}, [&](size_t c) { return judge_.total()[c]; });
    labels.resize(judge_.classes() == 2 ? 1 : std::min(labels.size(), kMostOrders));
    for (const size_t label : labels) try_in_order_of(label, false);
    if (chosen_score_.gain == -kInfinity) return;

    empty_left();
    for (size_t group = 0; group < groups(); ++group) {
      if (chosen_[group]) move(group);
    }
    bool climbed = true;
    for (size_t round = 0; climbed && round < kMostClimbs; ++round) {
      climbed = false;
      for (size_t group = 0; group < groups(); ++group) {
        move(group);
        if (improves(false)) {
          climbed = true;
        } else {
          move(group);
        }
      }
    }
    chosen_ = on_left_;
  }

  // Branch 0, which a question names, is the side with fewer categories. Missing values that are
  // alone take branch 1, as they do for a numeric column.
  void record_subset() {
    const size_t categories = groups() - contest_.best.saw_missing;
    const size_t with_first = std::count(chosen_.begin(), chosen_.begin() + categories, chosen_[0]);
    const bool first_is_named = 2 * with_first <= categories || with_first == categories;
    contest_.best.categories.clear();
    for (size_t group = 0; group < groups(); ++group) {
      const bool named = (chosen_[group] == chosen_[0]) == first_is_named;
      contest_.best.categories.emplace_back(codes_[group], named ? 0 : 1);
    }
  }

  // Missing values, with any category that is too small for a leaf, join the branch that scores
  // best.
  void one_branch_each(size_t categories) {
    const size_t slots = judge_.slots();
    std::vector<double> branches;
    empty_left();
    for (size_t group = 0; group < groups(); ++group) {
      if (group < categories && judge_.may_be_leaf(tally(group), weights_[group])) {
        branches.insert(branches.end(), tally(group), tally(group) + slots);
      } else {
        move(group);
      }
    }
    const size_t count = branches.size() / slots;
    if (count >= 2) {
      const size_t host = left_weight_ > 0 ? best_host(branches) : 0;
      for (size_t slot = 0; slot < slots; ++slot) branches[host * slots + slot] += left_[slot];
      if (contest_.offer(judge_.score_branches(branches), {}, count)) {
        contest_.best.categories.clear();
        for (size_t group = 0, branch = 0; group < groups(); ++group) {
          contest_.best.categories.emplace_back(codes_[group], on_left_[group] ? host : branch++);
        }
      }
    }
    if (categories == groups()) return;
    empty_left();
    move(categories);
    chosen_ = on_left_;
    if (contest_.offer(left_.data(), left_weight_)) record_subset();
  }

  size_t best_host(std::vector<double>& branches) const {
    const size_t slots = judge_.slots();
    size_t best = 0;
    Score best_score;
    for (size_t host = 0; host * slots < branches.size(); ++host) {
      for (size_t slot = 0; slot < slots; ++slot) branches[host * slots + slot] += left_[slot];
      const Score score = judge_.score_branches(branches);
      for (size_t slot = 0; slot < slots; ++slot) branches[host * slots + slot] -= left_[slot];
      if (judge_.compare(score, best_score) <= 0) continue;
      best = host;
      best_score = score;
    }
    return best;
  }

  const Rules& rules_;
  Contest& contest_;
  const Judge& judge_;
  std::vector<uint32_t> codes_;
  std::vector<double> tallies_, weights_, left_;
  double left_weight_ = 0;
  std::vector<uint8_t> on_left_, chosen_;
  Score chosen_score_;
  std::vector<std::pair<double, uint32_t>> order_;
};

}  // namespace ramita
