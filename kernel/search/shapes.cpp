// From and to the flat form in which trees enter and leave the kernel.
#include "search/tree.hpp"

namespace ramita::search {
namespace {

Question question_at(const Shape& shape, int32_t at) {
  Question question{shape.kind_at(at),        shape.column[at],         shape.threshold[at],
                    shape.missing_branch[at], shape.heavier_branch[at], {}};
  for (int32_t i = shape.category_start[at]; i < shape.category_start[at + 1]; ++i) {
    question.categories.emplace_back(shape.category[i], shape.category_branch[i]);
  }
  return question;
}

struct Reader {
  const Task& task;
  const Shape& shape;
  std::vector<std::vector<int32_t>> children;

  TreePtr read(const Node& node, int32_t at, int32_t depth) const {
    if (shape.column[at] < 0 || depth == 0) return make_leaf(task, node);
    Question question = question_at(shape, at);
    const std::vector<Node> parts = divide(task, node, question, false);
    std::vector<TreePtr> branches;
    for (size_t branch = 0; branch < parts.size(); ++branch) {
      branches.push_back(read(parts[branch], children[at].at(branch), depth - 1));
    }
    return make_tree(task, node, std::move(question), std::move(branches));
  }
};

using Routed = std::vector<std::vector<uint32_t>>;

void centre(Question& question, const Column& column, const Routed& rows) {
  double low = -kInfinity, high = kNaN;
  for (const uint32_t row : rows[0]) low = std::fmax(low, column.number(row));
  for (const uint32_t row : rows[1]) high = std::fmin(high, column.number(row));
  question.kind = std::isnan(high) ? QuestionKind::is_missing : QuestionKind::threshold;
  if (!std::isnan(high)) question.threshold = midpoint(low, high);
}

// The question as these rows define it: it speaks only of what they hold.
Question as_seen(const Task& task, int32_t index, const Routed& rows) {
  const Column& column = task.columns[index];
  Question seen;
  seen.kind = QuestionKind::subset;
  seen.column = index;
  std::vector<double> weights(rows.size());
  for (size_t branch = 0; branch < rows.size(); ++branch) {
    for (const uint32_t row : rows[branch]) {
      weights[branch] += task.weight(row);
      if (column.categorical() ? column.code(row) < 0 : std::isnan(column.number(row))) {
        seen.missing_branch = branch;
      } else if (column.categorical()) {
        seen.categories.emplace_back(column.code(row), branch);
      }
    }
  }
  seen.heavier_branch = std::ranges::max_element(weights) - weights.begin();
  std::ranges::sort(seen.categories);
  seen.categories.erase(std::ranges::unique(seen.categories).begin(), seen.categories.end());
  if (!column.categorical()) centre(seen, column, rows);
  return seen;
}

void write(const Task& task, std::vector<uint32_t> rows, const Tree& tree, int32_t parent,
           Shape& shape) {
  if (tree.is_leaf()) return void(shape.add(parent, {}));
  Routed routed = route(task, std::exchange(rows, {}), tree.question);
  const int32_t at = shape.add(parent, as_seen(task, tree.question.column, routed));
  for (size_t branch = 0; branch < routed.size(); ++branch) {
    write(task, std::move(routed[branch]), *tree.branches[branch], at, shape);
  }
}

}  // namespace

TreePtr from_shape(const Task& task, const Node& node, const Shape& shape, int32_t depth) {
  Reader reader{task, shape, std::vector<std::vector<int32_t>>(shape.parent.size())};
  for (size_t at = 1; at < shape.parent.size(); ++at) {
    reader.children.at(shape.parent[at]).push_back(at);
  }
  return reader.read(node, 0, depth);
}

Shape to_shape(const Task& task, const Node& node, const Tree& tree) {
  Shape shape;
  write(task, node.table_rows, tree, -1, shape);
  return shape;
}

}  // namespace ramita::search
