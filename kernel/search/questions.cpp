#include "search/questions.hpp"

#include <numeric>

namespace ramita::search {

std::vector<Group> groups_of(const Task& task, const Node& node, int32_t column) {
  const Entries entries = node.column(column);
  std::vector<Group> groups;
  for (uint32_t begin = 0, end = 0; begin < entries.size(); begin = end) {
    std::vector<int64_t> totals(task.classes);
    double weight = 0;
    for (; end < entries.size() && entries[end].level == entries[begin].level; ++end) {
      const uint32_t row = entries[end].row;
      totals[node.labels[row]] += node.stakes[row];
      weight += task.weight(node.table_rows[row]);
    }
    const int32_t code = task.columns[column].code(node.table_rows[entries[begin].row]);
    groups.push_back({std::max(code, -1), begin, end, {end - begin, weight}, std::move(totals)});
  }
  return groups;
}

Question group_question(int32_t column, std::span<const Group> groups,
                        std::vector<int32_t> branches) {
  Question question;
  question.kind = QuestionKind::subset;
  question.column = column;
  for (size_t i = 0; i < groups.size(); ++i) {
    if (groups[i].code < 0) {
      question.missing_branch = branches[i];
    } else {
      question.categories.emplace_back(groups[i].code, branches[i]);
    }
  }
  std::ranges::sort(question.categories);
  if (question.categories.front().second == 1) {
    for (auto& [code, branch] : question.categories) branch = 1 - branch;
    if (question.missing_branch >= 0) question.missing_branch = 1 - question.missing_branch;
  }
  return question;
}

Question cut_question(const Task& task, const Node& node, int32_t column, size_t position,
                      bool missing_first) {
  const Entries entries = node.column(column);
  const int32_t missing_branch = entries.back().level != kMissing ? -1 : missing_first ? 0 : 1;
  if (task.columns[column].categorical()) {
    const std::vector<Group> groups = groups_of(task, node, column);
    std::vector<int32_t> branches;
    for (const Group& group : groups) {
      branches.push_back(group.code < 0 ? missing_branch : group.begin >= position);
    }
    return group_question(column, groups, std::move(branches));
  }
  if (entries[position].level == kMissing) {
    return {QuestionKind::is_missing, column, 0, missing_branch, 0, {}};
  }
  const double value = task.columns[column].number(node.table_rows[entries[position - 1].row]);
  return {QuestionKind::threshold, column, value, missing_branch, 0, {}};
}

std::vector<size_t> multiway_hosts(const Task& task, std::span<const Group> groups,
                                   int32_t most_branches) {
  const bool has_missing = groups.back().code < 0;
  const auto categories = groups.first(groups.size() - has_missing);
  const Size missing = has_missing ? groups.back().size : Size{};
  Size known;
  size_t too_small = 0;
  for (const Group& group : categories) {
    known = known + group.size;
    too_small += !task.fits_leaf(group.size);
  }
  std::vector<size_t> hosts;
  if (task.fits_leaf(known) && task.fits_leaf(missing)) hosts.push_back(categories.size());
  if (categories.size() < 2 || std::ssize(categories) > most_branches) return hosts;
  for (size_t host = 0; host < (has_missing ? categories.size() : 1); ++host) {
    const bool others_fit = too_small == !task.fits_leaf(groups[host].size);
    if (others_fit && task.fits_leaf(groups[host].size + missing)) hosts.push_back(host);
  }
  return hosts;
}

Question multiway_question(int32_t column, std::span<const Group> groups, size_t host) {
  std::vector<int32_t> branches(groups.size());
  if (groups[host].code < 0) {
    branches.back() = 1;
  } else {
    std::iota(branches.begin(), branches.end(), 0);
    if (groups.back().code < 0) branches.back() = host;
  }
  return group_question(column, groups, std::move(branches));
}

std::optional<Question> adopt(const Task& task, const Node& node, const Question& question,
                              int32_t most_branches) {
  if (task.offers[question.column] != Offer::kMultiway) return question;
  const std::vector<Group> groups = groups_of(task, node, question.column);
  const std::vector<size_t> hosts = multiway_hosts(task, groups, most_branches);
  if (hosts.empty()) return std::nullopt;
  const auto size = [&](size_t host) { return groups[host].code < 0 ? 0 : groups[host].size.rows; };
  return multiway_question(question.column, groups, std::ranges::max(hosts, {}, size));
}

}  // namespace ramita::search
