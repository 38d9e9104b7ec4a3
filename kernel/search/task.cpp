#include "search/task.hpp"

namespace ramita::search {

int64_t Task::loss_if(std::span<const int64_t> totals, size_t predicted) const {
  int64_t loss = 0;
  for (size_t actual = 0; actual < classes; ++actual) {
    loss += totals[actual] * penalty(actual, predicted);
  }
  return loss;
}

int32_t Task::decision(std::span<const int64_t> totals) const {
  if (penalties.empty()) return std::ranges::max_element(totals) - totals.begin();
  std::pair best(kLossLimit, 0);
  for (size_t label = 0; label < classes; ++label) {
    best = std::min(best, std::pair<int64_t, int>(loss_if(totals, label), label));
  }
  return best.second;
}

Cost Task::leaf(std::span<const int64_t> totals) const {
  if (!penalties.empty()) return flawless(1) + loss_if(totals, decision(totals)) * unit;
  int64_t all = 0, most = 0;
  for (const int64_t total : totals) {
    all += total;
    most = std::max(most, total);
  }
  return flawless(1) + (all - most) * unit;
}

int64_t Task::worst_loss(int32_t label) const {
  if (penalties.empty()) return unit;
  return unit * std::ranges::max(penalties.subspan(label * classes, classes));
}

int32_t Task::branch(const Question& question, size_t row) const {
  const Column& column = columns[question.column];
  const int32_t if_missing =
      question.missing_branch < 0 ? question.heavier_branch : question.missing_branch;
  if (question.kind != QuestionKind::subset) {
    const double value = column.number(row);
    return std::isnan(value) ? if_missing : value > bound(question.kind, question.threshold);
  }
  const int32_t code = column.code(row);
  if (code < 0) return if_missing;
  const auto seen = std::ranges::lower_bound(question.categories, std::pair{code, 0});
  return seen != question.categories.end() && seen->first == code ? seen->second
                                                                  : question.heavier_branch;
}

void Task::poll() const {
  stop->poll();
  if (deadline && std::chrono::steady_clock::now() >= *deadline) throw OutOfTime{};
}

}  // namespace ramita::search
