#include "scores/classes.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <numeric>
#include <utility>

#include "common/parallel.hpp"

namespace ramita::scores {
namespace {

using Own = std::vector<std::pair<double, double>>;  // The score and weight of a class's entries.

// The weight at each row of scores: as it is, and with every class scaled to weigh 1.
struct Masses {
  std::vector<double> plain, equal;
};

// Step 2i is the gap above the class's i-th highest score, and step 2i + 1 is that score.
CurveSummary rank_class(const double* column, size_t stride, Own& own, double size,
                        const Masses& masses) {
  std::ranges::sort(own, std::greater{});
  std::vector<double> cuts, tp{0};
  for (const auto& [score, weight] : own) {
    if (cuts.empty() || cuts.back() != score) {
      cuts.push_back(score);
      tp.resize(tp.size() + 2);
    }
    tp[tp.size() - 2] += weight;
  }
  std::vector<double> plain(tp.size()), equal(tp.size());
  for (size_t row = 0; row < masses.plain.size(); ++row) {
    const double score = column[row * stride];
    const auto cut = std::ranges::lower_bound(cuts, score, std::greater{});
    const size_t step = 2 * (cut - cuts.begin()) + (cut != cuts.end() && *cut == score);
    plain[step] += masses.plain[row];
    equal[step] += masses.equal[row];
  }
  for (size_t step = 1; step < tp.size(); step += 2) {
    plain[step] = std::max(0.0, plain[step] - tp[step]);
    equal[step] = std::max(0.0, equal[step] - tp[step] / size);
  }
  for (auto* steps : {&tp, &plain, &equal}) {
    std::partial_sum(steps->begin(), steps->end(), steps->begin());
  }
  CurveSummary summary = summarise(tp, equal);
  summary.average_precision = summarise(tp, plain).average_precision;
  return summary;
}

}  // namespace

std::vector<CurveSummary> rank_classes(Scores scores, size_t classes, Entries entries, Stop& stop) {
  const auto& [leaves, actual, weights] = entries;
  std::vector<double> sizes(classes);
  for (size_t i = 0; i < weights.size(); ++i) sizes[actual[i]] += weights[i];

  const size_t rows = scores.size() / classes;
  Masses masses{std::vector<double>(rows), std::vector<double>(rows)};
  std::vector<Own> own(classes);
  for (size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] <= 0) continue;
    masses.plain[leaves[i]] += weights[i];
    masses.equal[leaves[i]] += weights[i] / sizes[actual[i]];
    own[actual[i]].emplace_back(scores[leaves[i] * classes + actual[i]], weights[i]);
  }

  constexpr double kNone = std::numeric_limits<double>::quiet_NaN();
  std::vector<CurveSummary> summaries(classes, {kNone, kNone, kNone, kNone});
  for_each_job(classes, 1, stop, [&](size_t at, size_t) {
    if (own[at].empty()) return;
    summaries[at] = rank_class(&scores[at], classes, own[at], sizes[at], masses);
  });
  return summaries;
}

}  // namespace ramita::scores
