#include "cluster/split_search.hpp"

#include <numeric>
#include <set>

#include "trees/subsets.hpp"

namespace ramita::cluster {

namespace {

constexpr size_t kFewestSlices = 16, kMostSlices = 512, kRowsOfASlice = 64, kMostListed = 768;

std::vector<uint32_t> first_numbers(size_t count) {
  std::vector<uint32_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

}  // namespace

SplitSearch::SplitSearch(const SearchSettings& settings, int32_t node, const ClassTotals& histogram)
    : settings_(settings), node_(node) {
  const Bins& bins = settings.bins;
  const size_t classes = settings.class_weights.size();
  double all_rows = 0;
  for (uint32_t label = 0; label < classes; ++label) {
    double rows = 0, weight = 0;
    for (size_t at = label; at < bins.start[1] * classes; at += classes) {
      rows += histogram.rows[at];
      weight += histogram.weight(at);
    }
    if (rows == 0) continue;
    present_.push_back(label);
    total_.push_back(weight * settings.class_weights[label]);
    all_rows += rows;
  }
  if (settings.rules.min_leaf_rows > 1) total_.push_back(all_rows);

  for (size_t column = 0; column < bins.columns(); ++column) {
    Line& line = lines_.emplace_back(Line{static_cast<int32_t>(column), {}, {}});
    const size_t first = bins.start[column], missing = bins.start[column + 1] - 1;
    line.ranges.reserve(missing - first);
    line.tallies.reserve((missing - first + 1) * width());
    for (size_t bin = first; bin < missing; ++bin) {
      if (!append_tally(line, histogram, bin)) continue;
      const auto code = static_cast<double>(bin - first);
      const double low = bins.low[bin], high = bins.high[bin];
      line.ranges.push_back(bins.categorical[column] ? Range{code, code, true}
                                                     : Range{low, high, low == high});
    }
    append_tally(line, histogram, missing);
    line.tallies.resize((line.ranges.size() + 1) * width());
  }
  scan();
}

const SplitSearch::Line& SplitSearch::line_of(int32_t column) const {
  return *std::ranges::lower_bound(lines_, column, {}, &Line::column);
}

// Says whether there were any rows. If not, it appends nothing.
bool SplitSearch::append_tally(Line& line, const ClassTotals& totals, size_t place) const {
  const size_t first = place * classes();
  double rows = 0;
  for (const uint32_t label : present_) rows += totals.rows[first + label];
  if (rows == 0) return false;
  for (const uint32_t label : present_) {
    line.tallies.push_back(totals.weight(first + label) * settings_.class_weights[label]);
  }
  line.tallies.push_back(rows);
  return true;
}

void SplitSearch::append_values(Line& line, std::span<Listed> listed) const {
  std::ranges::sort(listed, {}, &Listed::value);
  std::vector<Count> rows(classes());
  std::vector<double> weights(classes());
  for (size_t i = 0; i < listed.size(); ++i) {
    const double value = listed[i].value;
    ++rows.at(listed[i].label);
    weights[listed[i].label] += listed[i].weight;
    if (i + 1 < listed.size() && listed[i + 1].value == value) continue;
    append_tally(line, {rows, weights}, 0);
    line.ranges.push_back({value, value, true});
    for (const uint32_t label : present_) weights[label] = rows[label] = 0;
  }
}

void SplitSearch::narrow(const WindowCounts& seen, size_t first_window) {
  std::vector<std::vector<Listed>> listed(windows_.size());
  for (const Listed& one : seen.listed) listed.at(one.window - first_window).push_back(one);
  size_t window = 0, slice = 0;
  for (Line& line : lines_) {
    Line narrower{line.column, {}, {}};
    for (uint32_t at = 0; at <= line.ranges.size(); ++at) {
      if (window == places_.size() || places_[window] != Place{line.column, at}) {
        const double* tally = &line.tallies[at * width()];
        narrower.tallies.insert(narrower.tallies.end(), tally, tally + width());
        if (at < line.ranges.size()) narrower.ranges.push_back(line.ranges[at]);
        continue;
      }
      append_values(narrower, listed[window]);
      for (const size_t end = slice + windows_[window++].slices; slice < end; ++slice) {
        if (append_tally(narrower, seen.totals, slice)) {
          narrower.ranges.push_back({seen.low[slice], seen.high[slice], true});
        }
      }
    }
    line = std::move(narrower);
  }
  scan();
}

void SplitSearch::scan() {
  const Rules& rules = settings_.rules;
  Contest contest(rules, total_.size() > present_.size());
  ThresholdScan thresholds(contest);
  SubsetScan subsets(rules, contest);
  contest.start(total_);
  thresholds.start();
  const std::vector<uint32_t> slots = first_numbers(total_.size());
  std::vector<Suspect>& suspects = thresholds.suspects;
  const auto drop_hopeless = [&](size_t first) {
    const auto hopeless = [&](const Suspect& one) { return !contest.within_reach(one.ceiling); };
    suspects.erase(std::remove_if(suspects.begin() + first, suspects.end(), hopeless),
                   suspects.end());
  };
  // Gain ratio needs the best question of every column, so each has a contest of its own.
  const bool by_column = rules.criterion == Criterion::gain_ratio;
  std::vector<Split> splits;
  for (const Line& line : lines_) {
    const size_t earlier = suspects.size();
    const std::vector<uint32_t> filled = first_numbers(line.ranges.size());
    const auto missing = static_cast<uint32_t>(filled.size());
    const ColumnCounts<double> counts{line.tallies.data(),    width(), slots, filled, missing,
                                      line.tallies.back() > 0};
    if (settings_.bins.categorical[line.column]) {
      subsets.scan(line.column, counts);
    } else {
      const auto one_value = [&](size_t at) { return line.ranges[at].low == line.ranges[at].high; };
      const size_t bins = settings_.bins.missing_bin(line.column);
      thresholds.scan(line.column, counts, one_value,
                      rules.charge_for_thresholds(bins, contest.judge.weight()));
    }
    if (!by_column) continue;
    drop_hopeless(earlier);
    if (contest.best.column >= 0) splits.push_back(contest.best);
    contest.start(total_);
  }
  drop_hopeless(0);
  best_ = by_column ? best_by_gain_ratio(splits, contest.judge) : contest.best;
  lowers_impurity_ = contest.judge.lowers_impurity(best_.score.gain + best_.charge);
  gains_enough_ = !contest.judge.lowers_impurity(rules.min_gain - best_.score.gain);

  std::vector<bool> may_win(settings_.bins.columns(), by_column);
  for (const Suspect& suspect : suspects) may_win[suspect.column] = true;
  std::erase_if(lines_, [&](const Line& line) {
    return line.column != best_.column && !may_win[line.column];
  });
  choose_windows(std::move(suspects));
}

void SplitSearch::choose_windows(std::vector<Suspect> suspects) {
  std::set<Place> places;
  // The threshold is midway between the node's own values on either side of the cut.
  if (best_.column >= 0 && !settings_.bins.categorical[best_.column]) {
    const std::vector<Range>& ranges = line_of(best_.column).ranges;
    for (const uint32_t at : {best_.cut.bin, best_.cut.next_bin}) {
      if (best_.cut.next_bin < ranges.size() && !ranges[at].is_tight) {
        places.insert({best_.column, at});
      }
    }
  }
  std::ranges::stable_sort(suspects, std::greater{}, &Suspect::ceiling);
  for (const Suspect& suspect : suspects) {
    if (places.size() < settings_.most_windows) places.insert({suspect.column, suspect.bin});
  }
  places_.assign(places.begin(), places.end());
  windows_.clear();
  for (const auto [column, at] : places_) {
    const Line& line = line_of(column);
    const size_t share = std::max(settings_.cells / places_.size(), kFewestSlices);
    const auto rows = static_cast<uint32_t>(line.tallies[(at + 1) * width() - 1]);
    const size_t fine =
        std::clamp(rows / kRowsOfASlice, kFewestSlices, std::min(share, kMostSlices));
    const auto slices = static_cast<uint32_t>(rows <= std::min(share, kMostListed) ? 0 : fine);
    const Range& range = line.ranges[at];
    windows_.push_back({range.low, range.high, node_, column, slices, slices ? slices : rows});
  }
}

std::optional<BestSplit> SplitSearch::best_split() const {
  if (best_.column < 0 || !gains_enough_) return std::nullopt;
  const Line& line = line_of(best_.column);
  const size_t missing = line.ranges.size();
  BestSplit best_split{{}, best_.score.gain, lowers_impurity_, {}, {}, {}};
  Question& question = best_split.question;
  question.column = best_.column;

  std::vector<int32_t> branches(missing + 1);
  if (settings_.bins.categorical[best_.column]) {
    question.kind = QuestionKind::subset;
    for (const auto& [at, branch] : best_.categories) {
      branches[at] = branch;
      if (static_cast<size_t>(at) == missing) continue;
      question.categories.emplace_back(static_cast<int32_t>(line.ranges[at].low), branch);
    }
  } else {
    const Cut& cut = best_.cut;
    std::fill(branches.begin() + cut.next_bin, branches.end(), 1);
    branches[missing] = !cut.missing_left;
    question.kind = cut.next_bin == missing ? QuestionKind::is_missing : QuestionKind::threshold;
    if (cut.next_bin != missing) {
      best_split.gap = {line.ranges[cut.bin].high, line.ranges[cut.next_bin].low};
      question.threshold = midpoint(best_split.gap.first, best_split.gap.second);
    }
  }
  if (best_.saw_missing) question.missing_branch = branches[missing];

  std::vector<double> tallies(best_.branches * width()), weights;
  for (size_t at = 0; at < line.tallies.size(); ++at) {
    tallies[branches[at / width()] * width() + at % width()] += line.tallies[at];
  }
  for (auto tally = tallies.begin(); tally != tallies.end(); tally += width()) {
    const auto rows = tally + present_.size();
    weights.push_back(std::accumulate(tally, rows, 0.0));
    best_split.rows.push_back(static_cast<int64_t>(*rows));
    best_split.are_mixed.push_back(std::count_if(tally, rows, std::identity{}) > 1);
  }
  question.heavier_branch =
      static_cast<int32_t>(std::ranges::max_element(weights) - weights.begin());
  return best_split;
}

}  // namespace ramita::cluster
