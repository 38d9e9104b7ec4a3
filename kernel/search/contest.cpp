#include "search/contest.hpp"

#include "common/parallel.hpp"
#include "search/bounds.hpp"
#include "search/greedy.hpp"
#include "search/pruning.hpp"
#include "search/questions.hpp"
#include "search/refit.hpp"
#include "search/single.hpp"
#include "search/two_levels.hpp"

namespace ramita::search {
namespace {

constexpr Beam kScoutBeam{.width = 32, .rounds = 8};
constexpr Beam kBranchBeam{.width = 16, .rounds = 6};
constexpr size_t kPurestCandidates = 4;
constexpr size_t kRefitCandidates = 2;
constexpr int kRefitRounds = 3;

// Nearly always the best tree of depth two, or null if that costs more than `limit`.
TreePtr two_levels(const Task& task, const Node& node, int32_t leaves, Cost limit, Beam beam) {
  Best best(limit);
  best.offer(make_leaf(task, node));
  const Room room = usable(task, node, {2, leaves}, best.limit());
  if (few_leaves_floor(task, node, room) > best.limit()) return best.tree();
  if (room.depth == 1) best.offer(best_stump(task, node));
  if (room.depth == 2) search_two_levels(task, node, room, best, 1, beam);
  return best.tree();
}

// The best two levels show the questions that are worth nothing alone, as in XOR. Where sweeps
// can't solve the task, they solve a simpler one: plain errors, and two-way questions.
TreePtr scout(const Task& task, const Node& node, int32_t leaves) {
  Task plain = task;
  plain.penalties = {};
  std::ranges::replace(plain.offers, Offer::kMultiway, Offer::kRanked);
  return settle_stumps(plain, node,
                       two_levels(plain, node, leaves, plain.leaf(node.totals), kScoutBeam));
}

bool same(const Question& a, const Question& b) {
  return a.column == b.column && a.missing_branch == b.missing_branch &&
         a.categories == b.categories && a.kind == b.kind && a.threshold == b.threshold;
}

class Contest {
 public:
  Contest(const Task& task, const Node& node, Room room, TreePtr to_beat, size_t threads)
      : task_(task), node_(node), room_(room), threads_(threads), best_(std::move(to_beat)) {}

  const TreePtr& best() const { return best_; }

  // Says whether any of them lowered the cost. All are judged against the same limit, so that
  // threads can't change the result.
  bool enter(std::vector<Question> questions) {
    std::erase_if(questions, [&](const Question& question) { return !is_new(question); });
    std::vector<TreePtr> trees(questions.size());
    for_each_job(questions.size(), threads_, *task_.stop,
                 [&](size_t i, size_t) { trees[i] = follow(questions[i]); });
    const TreePtr before = best_;
    for (const TreePtr& tree : trees) {
      if (tree) best_ = best_of(best_, tree);
    }
    if (best_ != before && searches_below(task_, room_)) best_ = settle_stumps(task_, node_, best_);
    return best_->cost < before->cost;
  }

  // Enters the tree's first question, and those of its first two branches.
  bool enter_top_of(const Tree& tree) {
    if (tree.is_leaf()) return false;
    std::vector<Question> questions;
    for (const Tree* top : {&tree, tree.branches[0].get(), tree.branches[1].get()}) {
      if (top->is_leaf()) continue;
      if (auto question = adopt(task_, node_, top->question, room_.leaves)) {
        questions.push_back(std::move(*question));
      }
    }
    return enter(std::move(questions));
  }

 private:
  bool is_new(const Question& question) {
    if (std::ranges::any_of(seen_, [&](const Question& seen) { return same(seen, question); })) {
      return false;
    }
    seen_.push_back(question);
    return true;
  }

  // Null if it can't win.
  TreePtr follow(const Question& question) const {
    if (!searches_below(task_, room_)) return follow_greedily(task_, node_, room_, question);
    const std::vector<Node> parts = divide(task_, node_, question);
    if (!may_divide(task_, parts)) return nullptr;
    std::vector<TreePtr> branches(2);
    const int smaller = parts[1].rows() < parts[0].rows();
    Cost other = few_leaves_floor(task_, parts[1 - smaller], {2});
    for (const int side : {smaller, 1 - smaller}) {
      branches[side] = two_levels(task_, parts[side], kAnyLeaves, best_->cost - other, kBranchBeam);
      if (!branches[side]) return nullptr;
      other = branches[side]->cost;
    }
    return make_tree(task_, node_, question, std::move(branches));
  }

  const Task& task_;
  const Node& node_;
  const Room room_;
  const size_t threads_;
  TreePtr best_;
  std::vector<Question> seen_;
};

}  // namespace

bool searches_below(const Task& task, Room room) {
  return can_sweep(task) && (room.depth == 2 || (room.depth == 3 && !room.counts_leaves()));
}

TreePtr hold_contest(const Task& task, const Node& node, Room room, const Tree& rival,
                     size_t threads) {
  const TreePtr scouted = scout(task, node, room.leaves);
  if (room.depth == 2 && can_sweep(task)) return scouted;

  Contest contest(task, node, room, can_sweep(task) ? scouted : make_leaf(task, node), threads);
  contest.enter_top_of(*scouted);
  contest.enter_top_of(rival);
  contest.enter(purest_questions(task, node, kPurestCandidates, room.leaves));
  // The leader suggests new candidates, for as long as one of them takes the lead.
  for (int round = 0; round < kRefitRounds; ++round) {
    const TreePtr leader = contest.best();
    const bool rotated = contest.enter_top_of(*leader);
    if (!contest.enter(refit_questions(task, node, *leader, kRefitCandidates)) && !rotated) break;
  }
  return contest.best();
}

}  // namespace ramita::search
