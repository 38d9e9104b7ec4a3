// The order in which nodes are split: depth-first on many threads, or best-first on one.
#include "trees/grower.hpp"

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "common/parallel.hpp"
#include "trees/splitter.hpp"

namespace ramita {

namespace {

// Buds for any thread to take. It runs dry when it is empty and no thread can add to it.
template <class Item>
class SharedBuds {
 public:
  void give(Bud<Item> bud) {
    const std::lock_guard lock(mutex_);
    buds_.push_back(std::move(bud));
    ++unfinished_;
    changed_.notify_one();
  }

  std::optional<Bud<Item>> take(Stop& stop) {
    while (true) {
      stop.poll();
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, Stop::kInterval, [&] { return !buds_.empty() || unfinished_ == 0; });
      if (unfinished_ == 0) return std::nullopt;
      if (buds_.empty()) continue;
      // The largest first: it holds the longest chain of work that can't be shared.
      const auto size = [](const Bud<Item>& bud) { return bud.records.size(); };
      std::swap(*std::ranges::max_element(buds_, {}, size), buds_.back());
      Bud<Item> bud = std::move(buds_.back());
      buds_.pop_back();
      return bud;
    }
  }

  void finish() {
    const std::lock_guard lock(mutex_);
    if (--unfinished_ == 0) changed_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Bud<Item>> buds_;
  size_t unfinished_ = 0;
};

template <class Item>
class Growth {
 public:
  Growth(const BinnedTable& table, const Sample& sample, const Rules& rules, Layout layout,
         size_t threads, Stop& stop)
      : table_(table),
        sample_(sample),
        rules_(rules),
        stop_(stop),
        size_(sample.rows.empty() ? table.rows() : sample.rows.size()),
        bytes_(allocate(size_ * Records<Item>::stride_for(table.width()))) {
    if (size_ * table.width() < kCellsWorthThreads) threads = 1;
    for (size_t i = 0; i < threads; ++i) splitters_.emplace_back(table, rules, layout, stop);
  }

  Grown run() {
    Node root;
    const Records<Item> records(bytes_.get(), size_, Records<Item>::stride_for(table_.width()));
    Bud<Item> bud{{records, {}, {}, {}}, &root, 0, rules_.seed};
    fill_root(bud);
    if (splitters_[0].may_split(bud)) {
      if (rules_.max_leaves < kUnlimited) {
        best_first(std::move(bud));
      } else {
        depth_first(std::move(bud));
      }
    }
    return flatten(root);
  }

 private:
  static constexpr size_t kCellsWorthThreads = 40'000;

  // Makes the records, and counts each block of them while it is in the cache.
  void fill_root(Bud<Item>& bud) {
    const Counter<Item>& counter = splitters_[0].counter();
    const size_t size = splitters_[0].wants_histogram(bud) ? counter.histogram_size() : 0;
    std::vector histograms(splitters_.size(), std::vector<typename Item::Count>(size));
    std::vector totals(splitters_.size(), std::vector<double>(sample_.classes));
    for_each_block(size_, 8192, splitters_.size(), stop_,
                   [&](size_t begin, size_t end, size_t own) {
                     const Records<Item> block = bud.records.part(begin, end);
                     for (size_t i = begin; i < end; ++i)
                       copy_row(block, i - begin, sample_.rows.empty() ? i : sample_.rows[i]);
                     splitters_[own].add_totals(block, totals[own]);
                     if (size > 0) counter.add(histograms[own].data(), block, stop_);
                   });
    bud.histogram = summed(std::move(histograms));
    bud.node->totals = summed(std::move(totals));
  }

  void copy_row(const Records<Item>& records, size_t at, size_t row) const {
    Item item;
    item.row = static_cast<uint32_t>(row);
    item.label = static_cast<uint32_t>(sample_.labels[row]);
    if constexpr (std::is_same_v<Item, WeightedItem>) item.weight = sample_.weights[row];
    records.set_item(at, item);
    std::memcpy(records.bins(at), table_.row(row), table_.width());
  }

  template <class Counts>
  static Counts summed(std::vector<Counts> parts) {
    for (const Counts& part : std::span(parts).subspan(1)) {
      std::ranges::transform(parts[0], part, parts[0].begin(), std::plus{});
    }
    return std::move(parts[0]);
  }

  void depth_first(Bud<Item> root) {
    const size_t worth_sharing = splitters_.size() > 1 ? size_ / (32 * splitters_.size()) : size_;
    SharedBuds<Item> shared;
    shared.give(std::move(root));
    on_threads(splitters_.size(), stop_, [&](size_t thread) {
      Splitter<Item>& splitter = splitters_[thread];
      // The smallest child is on top, so only a few histograms are ever waiting.
      std::vector<Bud<Item>> own;
      while (auto taken = shared.take(stop_)) {
        own.push_back(std::move(*taken));
        while (!own.empty()) {
          Bud<Item> bud = std::move(own.back());
          own.pop_back();
          const Split* split = splitter.choose(bud);
          if (!split) continue;
          bud.node->lowers_impurity = splitter.lowers_impurity(*split);
          const size_t first = own.size();
          splitter.divide(bud, *split, own);
          if (own.size() > first + 1 && own[first].records.size() > worth_sharing) {
            shared.give(std::move(own[first]));
            own.erase(own.begin() + first);
          }
        }
        shared.finish();
      }
    });
  }

  void best_first(Bud<Item> root) {
    struct Choice {
      Bud<Item> bud;
      Split split;
      bool lowers_impurity;
    };
    Splitter<Item>& splitter = splitters_[0];
    std::multimap<double, Choice, std::greater<>> by_gain;  // Equal gains keep their order.
    std::vector<Bud<Item>> fresh;
    fresh.push_back(std::move(root));
    for (size_t leaves = 1; leaves < rules_.max_leaves;) {
      for (Bud<Item>& bud : fresh) {
        if (const Split* split = splitter.choose(bud)) {
          by_gain.emplace(split->score.gain,
                          Choice{std::move(bud), *split, splitter.lowers_impurity(*split)});
        }
      }
      fresh.clear();
      if (by_gain.empty()) return;
      Choice choice = std::move(by_gain.extract(by_gain.begin()).mapped());
      if (leaves + choice.split.branches - 1 > rules_.max_leaves) continue;
      leaves += choice.split.branches - 1;
      choice.bud.node->lowers_impurity = choice.lowers_impurity;
      splitter.divide(choice.bud, choice.split, fresh);
    }
  }

  const BinnedTable& table_;
  const Sample& sample_;
  const Rules& rules_;
  Stop& stop_;
  size_t size_;
  Bytes bytes_;
  std::deque<Splitter<Item>> splitters_;
};

}  // namespace

Grown grow(const BinnedTable& table, const Sample& sample, const Rules& rules, size_t threads,
           Stop& stop) {
  if (!sample.weights.empty()) {
    const Layout layout{sample.classes, rules.min_leaf_rows > 1};
    return Growth<WeightedItem>(table, sample, rules, layout, threads, stop).run();
  }
  // With equal weights, a limit on rows is one on weight, and rows need no count of their own.
  Rules plain = rules;
  if (rules.min_leaf_rows > 1) {
    plain.min_leaf_weight = std::max<double>(rules.min_leaf_weight, rules.min_leaf_rows);
  }
  return Growth<PlainItem>(table, sample, plain, {sample.classes, false}, threads, stop).run();
}

}  // namespace ramita
