#include "search/tree.hpp"

#include <tuple>

namespace ramita::search {
namespace {

TreePtr join(Cost as_leaf, int64_t rows, Question question, std::vector<TreePtr> branches) {
  Tree tree{{}, as_leaf, rows, 0, std::move(question), std::move(branches)};
  for (const TreePtr& branch : tree.branches) {
    tree.cost = tree.cost + branch->cost;
    tree.asked += branch->asked;
    tree.depth = std::max(tree.depth, branch->depth + 1);
  }
  return std::make_shared<Tree>(std::move(tree));
}

auto rank_of(const Tree& tree) {
  const Question& question = tree.question;
  return std::make_tuple(tree.cost, tree.asked, question.column, question.kind, question.threshold,
                         std::cref(question.categories), question.missing_branch);
}

}  // namespace

TreePtr make_leaf(Cost cost) { return std::make_shared<Tree>(Tree{cost, cost, 0, 0, {}, {}}); }

TreePtr make_leaf(const Task& task, const Node& node) { return make_leaf(task.leaf(node.totals)); }

TreePtr make_pending(Cost cost, int64_t rows) {
  return std::make_shared<Tree>(Tree{cost, {}, rows, 1, {}, {}});
}

TreePtr make_tree(const Task& task, const Node& node, Question question,
                  std::vector<TreePtr> branches) {
  return join(task.leaf(node.totals), node.rows(), std::move(question), std::move(branches));
}

TreePtr with_branches(const Tree& tree, std::vector<TreePtr> branches) {
  int64_t rows = tree.asked;
  for (const TreePtr& branch : tree.branches) rows -= branch->asked;
  return join(tree.as_leaf, rows, tree.question, std::move(branches));
}

bool better(const Tree& one, const Tree& other) {
  if (const auto order = rank_of(one) <=> rank_of(other); order != 0) return order < 0;
  // The same question, with the leaves shared out differently.
  const auto cost = [](const TreePtr& branch) { return branch->cost; };
  return std::ranges::lexicographical_compare(one.branches, other.branches, {}, cost, cost);
}

Room room_for(std::span<const TreePtr> branches, size_t branch, Room room) {
  --room.depth;
  if (!room.counts_leaves()) return room;
  for (const TreePtr& other : branches) room.leaves -= other->cost.leaves;
  room.leaves += branches[branch]->cost.leaves;
  return room;
}

}  // namespace ramita::search
