#include "cluster/descent.hpp"

#include <array>
#include <numeric>

#include "trees/bits.hpp"

namespace ramita::cluster {

Descent::Descent(Shape shape, const Bins& bins)
    : shape_(std::move(shape)), steps_(shape_.parent.size()) {
  for (size_t node = steps_.size(); node-- > 1;) {
    Step& above = steps_.at(shape_.parent[node]);
    above.first_child = static_cast<uint32_t>(node);
    ++above.branches;
  }
  for (size_t node = 0; node < steps_.size(); ++node) {
    Step& step = steps_[node];
    step.column = shape_.column[node];
    if (step.column < 0) continue;
    const int32_t missing = shape_.missing_branch[node];
    step.missing_branch = missing < 0 ? shape_.heavier_branch[node] : missing;
    step.categorical = bins.categorical.at(step.column);
    step.missing_bin = bins.missing_bin(step.column);
    step.cut_bin = step.categorical ? 0 : bins.bin_at(step.column, shape_.bound_at(node));
  }
}

std::vector<Run> Descent::to_leaves(std::span<uint32_t> order, std::span<const Run> runs,
                                    const Chunk& chunk) {
  std::vector<Run> leaves, waiting(runs.rbegin(), runs.rend());
  while (!waiting.empty()) {
    const Run run = waiting.back();
    waiting.pop_back();
    const uint32_t begin = leaves.empty() ? 0 : leaves.back().end;
    if (run.end == begin) continue;
    if (!asks(run.node)) {
      leaves.push_back(run);
      continue;
    }
    const Step& step = steps_[run.node];
    const auto rows = order.subspan(begin, run.end - begin);
    find_branches(run.node, rows, chunk);
    const std::vector<uint32_t> ends = sort_by_branch(rows, step.branches);
    for (uint32_t at = step.branches; at-- > 0;) {
      waiting.push_back({step.first_child + at, begin + ends[at]});
    }
  }
  return leaves;
}

// Bins answer for nearly all the rows, without a look at their values.
void Descent::find_branches(uint32_t node, std::span<const uint32_t> rows, const Chunk& chunk) {
  const Step step = steps_[node];
  branch_.resize(chunk.rows);
  uint32_t* branch = branch_.data();
  if (step.categorical) {
    for (const uint32_t row : rows) {
      const CategoryBin bin = chunk.categories(step.column)[row];
      *branch++ = bin == step.missing_bin ? step.missing_branch : branch_of_category(node, bin);
    }
    return;
  }
  constexpr uint8_t kInDoubt = 2;
  std::array<uint8_t, kNumberBins> branch_of_bin{};
  std::fill(branch_of_bin.begin() + step.cut_bin, branch_of_bin.end(), 1);
  branch_of_bin[step.cut_bin] = kInDoubt;
  branch_of_bin[step.missing_bin] = static_cast<uint8_t>(step.missing_branch);
  const NumberBin* bins = chunk.numbers(step.column);
  for (size_t i = 0; i < rows.size(); ++i) {
    branch[i] = branch_of_bin[bins[rows[i]]];
    if (branch[i] == kInDoubt)
      branch[i] = chunk.values[step.column][rows[i]] > shape_.bound_at(node);
  }
}

uint32_t Descent::branch_of_category(uint32_t node, int32_t code) const {
  size_t at = shape_.category_start[node];
  for (size_t size = shape_.category_start[node + 1] - at; size > 1; size -= size / 2) {
    at += (shape_.category[at + size / 2] <= code) * (size / 2);
  }
  return shape_.category[at] == code ? shape_.category_branch[at] : shape_.heavier_branch[node];
}

// Gives the end of each branch's rows.
std::vector<uint32_t> Descent::sort_by_branch(std::span<uint32_t> rows, size_t branches) {
  const size_t size = rows.size();
  unsorted_.assign(rows.begin(), rows.end());
  const uint32_t *branch = branch_.data(), *unsorted = unsorted_.data();
  if (branches == 2) {
    const uint32_t lefts = static_cast<uint32_t>(size) - std::reduce(branch, branch + size);
    uint32_t *left = rows.data(), *right = left + lefts;
    for (size_t first = 0; first < size; first += 64) {
      const uint64_t all = ~uint64_t{0} >> (64 - std::min<size_t>(64, size - first));
      const uint64_t rights = mask_of(first, size, [=](size_t i) { return branch[i]; });
      for_each_bit(first, all ^ rights, [&](size_t i) { *left++ = unsorted[i]; });
      for_each_bit(first, rights, [&](size_t i) { *right++ = unsorted[i]; });
    }
    return {lefts, static_cast<uint32_t>(size)};
  }
  std::vector<uint32_t> ends(branches);
  for (size_t i = 0; i < size; ++i) ++ends[branch[i]];
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0u);
  for (size_t i = 0; i < size; ++i) rows[ends[branch[i]]++] = unsorted[i];
  return ends;
}

}  // namespace ramita::cluster
