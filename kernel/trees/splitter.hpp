// One thread's work on a node: choose its question, then make its children.
#pragma once

#include <algorithm>
#include <deque>
#include <span>
#include <vector>

#include "trees/nodes.hpp"
#include "trees/partition.hpp"
#include "trees/search.hpp"

namespace ramita {

// A leaf that may yet be split.
template <class Item>
struct Bud : NodeRows<Item> {
  Node* node;
  size_t depth;
  uint64_t seed;
};

template <class Item>
class Splitter {
 public:
  Splitter(const BinnedTable& table, const Rules& rules, Layout layout, Stop& stop)
      : table_(table),
        rules_(rules),
        layout_(layout),
        stop_(stop),
        search_(table, rules, layout, stop),
        partition_(table),
        scans_every_column_(rules.columns_tried >= table.width()) {}

  const Counter<Item>& counter() const { return search_.counter; }

  bool wants_histogram(const Bud<Item>& bud) const {
    return scans_every_column_ && counter().wants_histogram(bud.records.size());
  }

  bool may_split(const Bud<Item>& bud) const {
    const auto present = std::ranges::count_if(bud.node->totals, [](double w) { return w > 0; });
    return present > 1 && bud.depth < rules_.max_depth &&
           bud.records.size() >= rules_.min_split_rows;
  }

  // The bud's best question, or null if it stays a leaf.
  const Split* choose(Bud<Item>& bud) {
    if (bud.records.size() > 256 || ++small_nodes_ % 64 == 0) stop_.poll();
    Random random(bud.seed);
    const Split& split = search_.best(bud, bud.node->totals, random);
    bud.seed = random.next();
    const bool enough = !search_.judge().lowers_impurity(rules_.min_gain - split.score.gain);
    return split.column >= 0 && enough ? &split : nullptr;
  }

  bool lowers_impurity(const Split& split) const {
    return search_.judge().lowers_impurity(split.score.gain + split.charge);
  }

  // Appends to `buds` the children that may be split in turn, the largest first.
  void divide(Bud<Item>& bud, const Split& split, std::vector<Bud<Item>>& buds) {
    Node& node = *bud.node;
    node.question = partition_.apply(split, bud.lens.ranges(table_, split.column), bud.records);
    if (!rules_.gain_factors.empty()) bud.paid_for.push_back(split.column);
    children_.clear();
    size_t largest = 0;
    for (size_t branch = 0; branch < split.branches; ++branch) {
      const auto records =
          bud.records.part(partition_.starts[branch], partition_.starts[branch + 1]);
      node.children.push_back(&nodes_.emplace_back());
      children_.push_back({{records, bud.lens, {}, bud.paid_for},
                           &nodes_.back(),
                           bud.depth + 1,
                           bud.seed + branch});
      if (records.size() > children_[largest].records.size()) largest = branch;
    }
    std::swap(children_[0], children_[largest]);
    count_totals(node);
    count_histograms(bud);
    for (Bud<Item>& child : children_) {
      if (may_split(child)) buds.push_back(std::move(child));
    }
  }

  void add_totals(const Records<Item> records, std::vector<double>& totals) {
    counts_.assign(layout_.classes, 0);
    for (size_t i = 0; i < records.size(); ++i)
      counts_[records.item(i).label] += records.item(i).weight;
    totals.resize(layout_.classes);
    std::ranges::transform(totals, counts_, totals.begin(), std::plus{});
  }

 private:
  // The largest child's rows are never read: it has what its siblings leave.
  void count_totals(Node& node) {
    std::vector<double>& rest = children_[0].node->totals = node.totals;
    for (Bud<Item>& child : std::span(children_).subspan(1)) {
      add_totals(child.records, child.node->totals);
      std::ranges::transform(rest, child.node->totals, rest.begin(), std::minus{});
    }
    const auto heaviest = std::ranges::max_element(node.children, {}, [](const Node* child) {
      return std::accumulate(child->totals.begin(), child->totals.end(), 0.0);
    });
    node.question.heavier_branch = static_cast<int32_t>(heaviest - node.children.begin());
  }

  void count_histograms(Bud<Item>& parent) {
    const auto needs = [&](const Bud<Item>& bud) { return wants_histogram(bud) && may_split(bud); };
    Bud<Item>& largest = children_[0];
    if (needs(largest)) largest.histogram = std::move(parent.histogram);
    auto& rest = largest.histogram;
    for (Bud<Item>& child : std::span(children_).subspan(1)) {
      if (needs(child)) {
        child.histogram.resize(counter().histogram_size());
        counter().add(child.histogram.data(), child.records, stop_);
        std::ranges::transform(rest, child.histogram, rest.begin(), std::minus{});
      } else if (!rest.empty()) {
        counter().subtract(rest.data(), child.records, stop_);
      }
    }
  }

  const BinnedTable& table_;
  const Rules& rules_;
  Layout layout_;
  Stop& stop_;
  Search<Item> search_;
  Partition<Item> partition_;
  bool scans_every_column_;
  size_t small_nodes_ = 0;
  std::deque<Node> nodes_;
  std::vector<Bud<Item>> children_;
  std::vector<typename Item::Count> counts_;
};

}  // namespace ramita
