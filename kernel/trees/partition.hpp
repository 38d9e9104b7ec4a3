// Puts a node's records in the order of its branches, and writes its question down.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "trees/bits.hpp"
#include "trees/counting.hpp"

namespace ramita {

template <class Item>
class Partition {
 public:
  explicit Partition(const BinnedTable& table) : table_(table) {}

  std::vector<size_t> starts;  // Branch b has the records from starts[b] up to starts[b + 1].

  // The question's heavier branch is left for the caller.
  Question apply(const Split& split, const Ranges& ranges, Records<Item> records) {
    starts.assign(split.branches + 1, records.size());
    starts[0] = 0;
    const bool categorical = table_.column(split.column).source.categorical();
    return categorical ? by_category(split, records) : by_cut(split, ranges, records);
  }

 private:
  Question by_cut(const Split& split, const Ranges& ranges, const Records<Item> records) {
    const BinnedColumn& column = table_.column(split.column);
    const Cut cut = split.cut;
    const bool asks_if_missing = cut.next_bin == column.bins;
    // The values on either side of the cut are in its two bins, which may have to be looked into.
    const bool known =
        asks_if_missing || (ranges[cut.bin].one_value() && ranges[cut.next_bin].one_value());
    double low = known ? ranges[cut.bin].high : -kInfinity;
    double high = known && !asks_if_missing ? ranges[cut.next_bin].low : kInfinity;
    const double last_left = std::min(cut.value, ranges[cut.bin].high);
    const uint32_t looked_into = known ? 0 : cut.next_bin - cut.bin + 1;
    const uint32_t also_left = cut.missing_left ? column.bins : 0;

    const size_t at = split.column;
    const auto by_bin = [&](size_t i) {
      const uint32_t bin = records.bins(i)[at];
      return (bin <= cut.bin) | (bin == also_left);
    };
    const auto in_doubt = [&](size_t i) { return records.bins(i)[at] - cut.bin < looked_into; };
    on_left_.clear();
    doubts_.clear();
    for (size_t first = 0; first < records.size(); first += 64) {
      on_left_.push_back(mask_of(first, records.size(), by_bin));
      if (known) continue;
      for_each_bit(first, mask_of(first, records.size(), in_doubt), [&](size_t i) {
        prefetch(column.source.address(records.item(i).row));
        doubts_.push_back(static_cast<uint32_t>(i));
      });
    }
    for (const uint32_t i : doubts_) {
      const double value = column.source.number(records.item(i).row);
      on_left_[i / 64] &= ~(uint64_t{value > last_left} << i % 64);
      low = std::max(low, value <= last_left ? value : -kInfinity);
      high = std::min(high, value <= last_left ? kInfinity : value);
    }
    starts[1] = move_left(records);

    Question question;
    question.column = split.column;
    question.kind = asks_if_missing ? QuestionKind::is_missing : QuestionKind::threshold;
    if (!asks_if_missing) question.threshold = midpoint(low, high);
    if (split.saw_missing) question.missing_branch = cut.missing_left ? 0 : 1;
    return question;
  }

  Question by_category(const Split& split, const Records<Item> records) {
    const BinnedColumn& column = table_.column(split.column);
    branch_of_.resize(std::max<size_t>(branch_of_.size(), column.bins + 1));
    for (const auto& [code, branch] : split.categories) branch_of_[code] = branch;
    halve(split.column, records, 0, split.branches);

    Question question;
    question.column = split.column;
    question.kind = QuestionKind::subset;
    question.categories = split.categories;
    if (split.saw_missing) {
      question.missing_branch = question.categories.back().second;
      question.categories.pop_back();
    }
    return question;
  }

  // Orders the records of the branches from `first` up to `last`.
  void halve(size_t at, const Records<Item> all, size_t first, size_t last) {
    if (last - first < 2) return;
    const BinnedColumn& column = table_.column(at);
    const size_t middle = (first + last) / 2;
    const Records<Item> records = all.part(starts[first], starts[last]);
    const auto goes_left = [&](size_t i) {
      const uint32_t bin = column.wide ? column.wide_bin(records.item(i).row) : records.bins(i)[at];
      return branch_of_[bin] < middle;
    };
    on_left_.clear();
    for (size_t i = 0; i < records.size(); i += 64)
      on_left_.push_back(mask_of(i, records.size(), goes_left));
    starts[middle] = starts[first] + move_left(records);
    halve(at, all, first, middle);
    halve(at, all, middle, last);
  }

  // Swaps only the records that are on the wrong side: few, when a question peels a few rows off.
  // Returns how many are on the left.
  size_t move_left(const Records<Item> records) const {
    size_t left = 0;
    for (const uint64_t mask : on_left_) left += std::popcount(mask);
    size_t word = left / 64;
    if (word == on_left_.size()) return left;
    uint64_t partners = on_left_[word] >> left % 64 << left % 64;
    for (size_t first = 0; first < left; first += 64) {
      const uint64_t within = left - first < 64 ? (uint64_t{1} << left % 64) - 1 : ~uint64_t{0};
      for_each_bit(first, ~on_left_[first / 64] & within, [&](size_t i) {
        while (partners == 0) partners = on_left_[++word];
        records.swap(i, word * 64 + std::countr_zero(partners));
        partners &= partners - 1;
      });
    }
    return left;
  }

  const BinnedTable& table_;
  std::vector<uint32_t> branch_of_, doubts_;
  std::vector<uint64_t> on_left_;  // A bit for each record.
};

}  // namespace ramita
