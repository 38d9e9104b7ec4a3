// A tree as flat arrays in preorder: the twin of ramita.tree.Shape, which says what each means.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <stdexcept>
#include <utility>
#include <vector>

namespace ramita {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

// Switches on this have no default, so the compiler names any that lacks a kind.
enum class QuestionKind : int8_t { leaf, threshold, is_missing, subset };

struct Question {
  QuestionKind kind = QuestionKind::leaf;
  int32_t column = -1;
  double threshold = 0;
  int32_t missing_branch = -1;
  int32_t heavier_branch = 0;
  std::vector<std::pair<int32_t, int32_t>> categories;  // (code, branch), ascending.
};

inline double bound(QuestionKind kind, double threshold) {
  switch (kind) {
    case QuestionKind::threshold:
      return threshold;
    case QuestionKind::is_missing:
      return kInfinity;
    case QuestionKind::leaf:
    case QuestionKind::subset:
      break;
  }
  throw std::invalid_argument("the question is not about numbers");
}

struct Shape {
  std::vector<int32_t> parent;
  std::vector<int8_t> kind;
  std::vector<int32_t> column;
  std::vector<double> threshold;
  std::vector<int32_t> missing_branch, heavier_branch;
  std::vector<int32_t> category_start{0}, category, category_branch;

  // Appends a node, and gives its number.
  int32_t add(int32_t parent_node, const Question& question) {
    parent.push_back(parent_node);
    kind.push_back(static_cast<int8_t>(question.kind));
    column.push_back(question.column);
    threshold.push_back(question.threshold);
    missing_branch.push_back(question.missing_branch);
    heavier_branch.push_back(question.heavier_branch);
    for (const auto& [code, branch] : question.categories) {
      category.push_back(code);
      category_branch.push_back(branch);
    }
    category_start.push_back(static_cast<int32_t>(category.size()));
    return static_cast<int32_t>(parent.size()) - 1;
  }

  QuestionKind kind_at(size_t node) const { return static_cast<QuestionKind>(kind[node]); }

  // Of a question about numbers, the greatest value that takes branch 0.
  double bound_at(size_t node) const { return bound(kind_at(node), threshold[node]); }
};

// Midway between adjacent values, without the noise of binary fractions: 0.15 between 0.1 and
// 0.2, not 0.15000000000000002. Always low <= midpoint < high.
inline double midpoint(double low, double high) {
  const double middle = low / 2 + high / 2;
  if (!(low <= middle && middle < high)) return low;
  // Keep 15 digits of the larger value: all that a double is sure to hold.
  const double size = std::max(std::abs(low), std::abs(high));
  const int decimals = 14 - static_cast<int>(std::floor(std::log10(size)));
  double tidy;
  if (decimals >= 0 && decimals <= 22) {  // These powers of ten are exact.
    double scale = 1;
    for (int i = 0; i < decimals; ++i) scale *= 10;
    tidy = std::round(middle * scale) / scale;
  } else {
    char text[32];
    std::snprintf(text, sizeof text, "%.14e", middle);
    tidy = std::strtod(text, nullptr);
  }
  return (low < tidy && tidy < high ? tidy : middle) + 0.0;  // Adding zero turns -0 into 0.
}

}  // namespace ramita
