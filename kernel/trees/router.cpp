#include "trees/router.hpp"

#include <numeric>
#include <stdexcept>

namespace ramita {

namespace {

void expect(bool holds) {
  if (!holds) throw std::invalid_argument("the arrays are not those of a tree");
}

}  // namespace

Router::Router(const Shape& shape) {
  const size_t nodes = shape.parent.size();
  expect(nodes > 0 && shape.kind.size() == nodes && shape.column.size() == nodes &&
         shape.threshold.size() == nodes && shape.missing_branch.size() == nodes &&
         shape.heavier_branch.size() == nodes && shape.category_start.size() == nodes + 1 &&
         shape.category.size() == shape.category_branch.size());

  // Lay each node's branches side by side.
  std::vector<size_t> first(nodes + 1);
  for (size_t node = 1; node < nodes; ++node) {
    expect(static_cast<size_t>(shape.parent[node]) < node);
    ++first[shape.parent[node] + 1];
  }
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<size_t> filled = first;
  std::vector<int32_t> branches(nodes), depths(nodes);
  for (size_t node = 1; node < nodes; ++node) {
    branches[filled[shape.parent[node]]++] = static_cast<int32_t>(node);
    depths[node] = depths[shape.parent[node]] + 1;
  }
  steps_per_round_ = std::min(kMostSteps, std::ranges::max(depths));

  steps_.reserve(nodes);
  asks_.resize(nodes);
  for (int32_t node = 0; node < std::ssize(branches); ++node) {
    const auto own = std::span(branches).subspan(first[node], first[node + 1] - first[node]);
    expect(own.empty() == (shape.kind_at(node) == QuestionKind::leaf));
    expect(own.empty() == (shape.column[node] < 0));
    asks_[node] = !own.empty();
    if (asks_[node]) {
      steps_.push_back(question_step(shape, node, own));
    } else if (node > 0) {
      steps_.push_back(leaf_step(node, shape.column[shape.parent[node]]));
    }
  }
  for (int32_t column = 0; column < std::ssize(kinds_); ++column) {
    if (kinds_[column] != Kind::unused) asked_.push_back(column);
  }
}

Router::Step Router::question_step(const Shape& shape, int32_t node,
                                   std::span<const int32_t> branches) {
  const auto to = [&](int32_t branch) {
    expect(static_cast<size_t>(branch) < branches.size());
    return branches[branch];
  };
  const int32_t column = shape.column[node];
  const Kind kind = shape.kind_at(node) == QuestionKind::subset ? Kind::category : Kind::number;
  kinds_.resize(std::max<size_t>(kinds_.size(), column + 1));
  expect(kinds_[column] == Kind::unused || kinds_[column] == kind);
  kinds_[column] = kind;

  const int32_t unseen = to(shape.heavier_branch[node]);
  const int32_t missing = shape.missing_branch[node] < 0 ? unseen : to(shape.missing_branch[node]);
  if (kind == Kind::number) return {shape.bound_at(node), column, {{to(0), to(1), missing}}};

  const size_t begin = shape.category_start[node], end = shape.category_start[node + 1];
  expect(begin < end && end <= shape.category.size());
  const size_t range = static_cast<size_t>(shape.category[end - 1]) + 1;
  const bool direct = range <= 64 + 8 * (end - begin);
  Step step{kNaN, column, {}};
  step.subset = {static_cast<int32_t>(targets_.size()),
                 static_cast<int32_t>(direct ? range : end - begin) + 1,
                 direct ? -1 : static_cast<int32_t>(codes_.size())};
  targets_.push_back(missing);
  targets_.resize(targets_.size() + step.subset.last, unseen);
  for (size_t i = begin; i < end; ++i) {
    const int32_t code = shape.category[i];
    expect(code >= 0 && static_cast<size_t>(code) < range);
    targets_[step.subset.start + 1 + (direct ? code : i - begin)] = to(shape.category_branch[i]);
    if (!direct) codes_.push_back(code);
  }
  return step;
}

Router::Step Router::leaf_step(int32_t node, int32_t column) {
  Step step{kNaN, column, {{node, node, node}}};
  if (kinds_[column] == Kind::category) {
    step.subset = {static_cast<int32_t>(targets_.size()), 0, -1};
    targets_.push_back(node);
  }
  return step;
}

// Past the subset's codes, if this is not among them.
int32_t Router::position_of(const Subset& subset, int32_t code) const {
  const auto codes = std::span(codes_).subspan(subset.codes, subset.last - 1);
  const auto found = std::ranges::lower_bound(codes, code);
  if (found == codes.end() || *found != code) return subset.last;
  return static_cast<int32_t>(found - codes.begin());
}

bool Router::fits(const Columns& columns) const {
  if (columns.size() < kinds_.size()) return false;
  for (size_t column = 0; column < kinds_.size(); ++column) {
    if (kinds_[column] == Kind::unused) continue;
    const Column& cells = columns[column];
    if (kinds_[column] == Kind::category ? !cells.codes : !cells.numbers) return false;
  }
  return true;
}

}  // namespace ramita
