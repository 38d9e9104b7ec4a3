// Finds a node's best question, exactly, while sorting almost nothing.
//
//   rows --count--> tallies by bin --scan--> the best cut between bins, and a few suspect bins
//                                            --sort only those--> the best cut of all
#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "trees/counting.hpp"
#include "trees/gain_ratio.hpp"
#include "trees/random.hpp"
#include "trees/subsets.hpp"
#include "trees/suspects.hpp"
#include "trees/thresholds.hpp"
#include "trees/zoom.hpp"

namespace ramita {

// A node's rows, and what is known of them.
template <class Item>
struct NodeRows {
  Records<Item> records;
  Lens lens;
  std::vector<typename Item::Count> histogram;  // Empty for a small node.
  std::vector<int32_t> paid_for;  // The columns asked about above, if they have gain factors.
};

template <class Item>
class Search {
 public:
  using Count = typename Item::Count;

  Search(const BinnedTable& table, const Rules& rules, Layout layout, Stop& stop)
      : counter(table, layout),
        table_(table),
        rules_(rules),
        layout_(layout),
        stop_(stop),
        contest_(rules, layout.counts_rows),
        thresholds_(contest_),
        subsets_(rules, contest_),
        suspects_(table, contest_, stop),
        slot_of_(layout.classes),
        order_(table.width()) {}

  Counter<Item> counter;
  const Judge& judge() const { return contest_.judge; }

  // `totals` has every class's weight. No question is column -1.
  const Split& best(NodeRows<Item>& rows, std::span<const double> totals, Random& random) {
    start(totals, rows.records.size());
    if (rules_.criterion == Criterion::gain_ratio || !rules_.gain_factors.empty()) {
      return best_of_each_column(rows);
    }
    std::iota(order_.begin(), order_.end(), 0);
    const bool draws = rules_.columns_tried < order_.size();
    for (size_t i = 0, tried = 0; i < order_.size() && tried < rules_.columns_tried; ++i) {
      if (draws) std::swap(order_[i], order_[i + random.below(order_.size() - i)]);
      const int32_t at = order_[i];
      with_counts(rows, at, [&](const auto& counts) { tried += scan(at, counts, rows); });
      if (judge().is_perfect(contest_.best.score)) break;
    }
    open_suspects(rows);
    return contest_.best;
  }

 private:
  const Split& best_of_each_column(NodeRows<Item>& rows) {
    std::vector<Split> splits;
    for (int32_t at = 0; at < std::ssize(order_); ++at) {
      contest_.start(tally_);
      thresholds_.start();
      with_counts(rows, at, [&](const auto& counts) { scan(at, counts, rows); });
      open_suspects(rows);
      if (contest_.best.column >= 0) splits.push_back(contest_.best);
    }
    if (rules_.gain_factors.empty()) return contest_.best = best_by_gain_ratio(splits, judge());
    const auto worth = [&](const Split& split) {
      const bool is_paid = std::ranges::count(rows.paid_for, split.column) > 0;
      const double factor = is_paid ? 1 : rules_.gain_factors[split.column];
      return split.score.gain > 0 ? split.score.gain * factor : split.score.gain / factor;
    };
    return contest_.best = splits.empty() ? Split{} : *std::ranges::max_element(splits, {}, worth);
  }

  void open_suspects(NodeRows<Item>& rows) {
    if (rows.records.size() >= 64) zoom_where_costly(rows);
    suspects_.scan(thresholds_, rows.lens, rows.records, slot_of_);
  }

  template <class Use>
  void with_counts(const NodeRows<Item>& rows, size_t at, Use use) {
    if (!rows.histogram.empty() && !table_.column(at).wide) {
      return use(counter.from_histogram(rows.histogram.data(), at, slots_));
    }
    const auto counts = counter.from_records(rows.records, at, slots_);
    use(counts);
    counter.forget(counts);
  }

  // Zooming costs about as much as sorting a tenth of the rows, and serves the whole subtree.
  void zoom_where_costly(NodeRows<Item>& rows) {
    auto& suspects = thresholds_.suspects;
    // A zoom adds the column's new suspects at the end of the list.
    for (size_t next = 0, end = suspects.size(); next < end;) {
      const size_t first = next;
      const int32_t at = suspects[first].column;
      double weight = 0;
      for (; next < end && suspects[next].column == at; ++next) {
        if (contest_.within_reach(suspects[next].ceiling)) weight += suspects[next].weight;
      }
      if (weight * 12 <= judge().weight() || !zoom_in(rows, at)) continue;
      suspects.erase(suspects.begin() + first, suspects.begin() + next);
      end -= next - first;
      next = first;
    }
  }

  // Scans the column again with finer bins, if it has enough to spare.
  bool zoom_in(NodeRows<Item>& rows, int32_t at) {
    const BinnedColumn& column = table_.column(at);
    Ranges finer;
    with_counts(rows, at, [&](const auto& counts) {
      if (counts.filled.size() * 3 > column.bins) return;
      finer =
          zoom(column, at, rows.lens.ranges(table_, at), counts, judge().classes(), rows.records);
    });
    if (finer.empty()) return false;
    stop_.poll();
    rows.lens.set(table_, at, std::move(finer));
    // The leading cut is found again among the new bins, and wins the tie with its old self.
    if (contest_.best.column == at) contest_.best.cut.bin = column.bins;
    const auto counts = counter.from_records(rows.records, at, slots_);
    if (!rows.histogram.empty()) counter.recount(rows.histogram.data(), at, counts);
    scan(at, counts, rows);
    counter.forget(counts);
    return true;
  }

  // A tally leaves out the classes that the node lacks: deep in a tree, that is most of them.
  void start(std::span<const double> totals, size_t rows) {
    slots_.clear();
    tally_.clear();
    for (uint32_t label = 0; label < totals.size(); ++label) {
      if (totals[label] == 0) continue;
      slot_of_[label] = static_cast<uint32_t>(slots_.size());
      slots_.push_back(label);
      tally_.push_back(totals[label]);
    }
    if (layout_.counts_rows) {
      slots_.push_back(static_cast<uint32_t>(layout_.classes));
      tally_.push_back(static_cast<double>(rows));
    }
    contest_.start(tally_);
    thresholds_.start();
  }

  // Says whether the column's rows are in more than one bin.
  bool scan(int32_t at, const ColumnCounts<Count>& counts, const NodeRows<Item>& rows) {
    const BinnedColumn& column = table_.column(at);
    if (column.source.categorical()) {
      subsets_.scan(at, counts);
    } else {
      const Ranges& ranges = rows.lens.ranges(table_, at);
      thresholds_.scan(
          at, counts, [&](size_t bin) { return ranges[bin].one_value(); },
          rules_.charge_for_thresholds(column.bins, judge().weight()));
    }
    return counts.filled.size() + counts.has_missing > 1;
  }

  const BinnedTable& table_;
  const Rules& rules_;
  Layout layout_;
  Stop& stop_;
  Contest contest_;
  ThresholdScan thresholds_;
  SubsetScan subsets_;
  SuspectScan<Item> suspects_;
  std::vector<uint32_t> slots_, slot_of_;
  std::vector<double> tally_;
  std::vector<int32_t> order_;
};

}  // namespace ramita
