// What the trees of a forest say of one set of rows.
//
// The trees are deep and each is asked once, so the rows go down together, parted at each node.
// That takes a quarter of the time of a Router, which follows each row's own path.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "trees/grower.hpp"

namespace ramita {

class Votes {
 public:
  Votes(const Columns& columns, std::span<const uint32_t> rows, size_t classes)
      : sums(rows.size() * classes), classes_(classes), order_(rows.size()), rest_(rows.size()) {
    for (const Column& column : columns) {
      auto& numbers = numbers_.emplace_back();
      auto& codes = codes_.emplace_back();
      for (const uint32_t row : rows) {
        if (column.categorical()) {
          codes.push_back(std::max(column.code(row), -1) + 1);
        } else {
          numbers.push_back(column.number(row));
        }
      }
      code_counts_.push_back(codes.empty() ? 1 : std::ranges::max(codes) + 1);
    }
    std::iota(order_.begin(), order_.end(), 0);
  }

  std::vector<double> sums;  // By row, and then by class.

  // Adds the class shares of each row's leaf. Every question must have two branches.
  void add(const Grown& tree) {
    // Preorder is the order in which this stack gives the nodes' rows.
    std::vector<Rows> waiting{order_};
    for (size_t node = 0; !waiting.empty(); ++node) {
      const Rows rows = waiting.back();
      waiting.pop_back();
      if (tree.shape.kind_at(node) == QuestionKind::leaf) {
        add_shares(std::span(tree.totals).subspan(node * classes_, classes_), rows);
        continue;
      }
      const size_t first_branch = ask(tree.shape, node, rows);
      waiting.push_back(rows.subspan(first_branch));
      waiting.push_back(rows.first(first_branch));
    }
  }

 private:
  using Rows = std::span<uint32_t>;

  // Moves the rows of branch 0 to the front, and counts them.
  size_t ask(const Shape& shape, size_t node, Rows rows) {
    const int32_t column = shape.column[node], unseen = shape.heavier_branch[node];
    const int32_t missing = shape.missing_branch[node] < 0 ? unseen : shape.missing_branch[node];
    if (shape.kind_at(node) != QuestionKind::subset) {
      const double *numbers = numbers_[column].data(), bound = shape.bound_at(node);
      if (missing == 0) return part(rows, [=](uint32_t row) { return numbers[row] > bound; });
      return part(rows, [=](uint32_t row) { return !(numbers[row] <= bound); });
    }
    branches_.assign(code_counts_[column], unseen);
    branches_[0] = missing;
    for (int32_t i = shape.category_start[node]; i < shape.category_start[node + 1]; ++i) {
      const size_t code = shape.category[i] + 1;
      if (code < branches_.size()) branches_[code] = shape.category_branch[i];
    }
    const int32_t *codes = codes_[column].data(), *branches = branches_.data();
    return part(rows, [=](uint32_t row) { return branches[codes[row]]; });
  }

  // Each row is written on both sides, so that the processor has no answer to guess.
  template <class BranchOf>
  size_t part(Rows rows, BranchOf branch_of) {
    size_t first = 0, second = 0;
    for (const uint32_t row : rows) {
      const size_t branch = branch_of(row);
      rows[first] = rest_[second] = row;
      first += 1 - branch;
      second += branch;
    }
    std::copy_n(rest_.begin(), second, rows.begin() + first);
    return first;
  }

  void add_shares(std::span<const double> totals, Rows rows) {
    const double weight = std::accumulate(totals.begin(), totals.end(), 0.0);
    for (size_t label = 0; label < classes_; ++label) {
      if (totals[label] == 0) continue;
      const double share = totals[label] / weight;
      for (const uint32_t row : rows) sums[row * classes_ + label] += share;
    }
  }

  size_t classes_;
  std::vector<std::vector<double>> numbers_;
  std::vector<std::vector<int32_t>> codes_;  // One more than the column's: 0 is missing.
  std::vector<int32_t> code_counts_, branches_;
  std::vector<uint32_t> order_, rest_;
};

}  // namespace ramita
