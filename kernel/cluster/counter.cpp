#include "cluster/counter.hpp"

#include <array>
#include <utility>

#include "cluster/loops.hpp"

namespace ramita::cluster {

HistogramCounter::HistogramCounter(Bins bins, size_t classes, bool weighted, uint8_t roles_used,
                                   std::span<const int32_t> counted,
                                   std::span<const Window> windows)
    : histograms(counted.size() * bins.size() * classes),
      bins_(std::move(bins)),
      classes_(classes),
      weighted_(weighted),
      roles_used_(roles_used),
      counted_(counted.begin(), counted.end()),
      windows_(windows.begin(), windows.end()) {
  int32_t last_node = counted.empty() ? 0 : std::ranges::max(counted);
  size_t slices = 0;
  for (uint32_t at = 0; at < windows.size(); ++at) {
    const Window& window = windows[at];
    if (at == 0 || window.node != windows[at - 1].node || window.column != windows[at - 1].column) {
      groups_.push_back({window.column, window.node, at, at});
    }
    ++groups_.back().end;
    last_node = std::max(last_node, window.node);
    bin_of_window_.push_back(static_cast<NumberBin>(bins_.bin_at(window.column, window.low)));
    first_slice_.push_back(slices);
    slices += window.slices;
  }
  rows_of_.resize(last_node + 1);
  std::ranges::stable_sort(groups_, {}, &WindowGroup::column);
  slice_counts.resize(slices * classes);
  histogram_weights.resize(weighted ? histograms.size() : 0);
  slice_weights.resize(weighted ? slice_counts.size() : 0);
  slice_low.assign(slices, kInfinity);
  slice_high.assign(slices, -kInfinity);
}

void HistogramCounter::add(const Chunk& chunk, std::span<const uint32_t> order,
                           std::span<const Run> runs) {
  std::ranges::fill(rows_of_, std::span<const uint32_t>());
  const auto is_used = [&](uint32_t row) { return chunk.roles[row] < roles_used_; };
  auto begin = order.begin();
  for (const Run run : runs) {
    const auto end = order.begin() + run.end;
    if (run.node < rows_of_.size()) {
      rows_of_[run.node] = {begin, std::partition_point(begin, end, is_used)};
    }
    begin = end;
  }
  labelled_.clear();
  for (const int32_t node : counted_) {
    for (const uint32_t row : rows_of_[node]) labelled_.push_back({row, chunk.labels[row]});
  }
  // Column by column, so that one column's bins and one node's counts are all that the cache needs.
  auto group = groups_.begin();
  for (int32_t column = 0; column < std::ssize(bins_.categorical); ++column) {
    if (bins_.categorical[column]) {
      count(chunk.categories(column), column, chunk.weights);
      continue;
    }
    count(chunk.numbers(column), column, chunk.weights);
    for (; group != groups_.end() && group->column == column; ++group) {
      find_candidates(chunk.numbers(column), *group);
    }
    record_candidates(chunk.values[column], chunk);
  }
}

template <class Bin>
void HistogramCounter::count(const Bin* bins, size_t column, const double* weights) {
  const size_t classes = classes_;
  std::span<const Labelled> rest = labelled_;
  for (size_t at = 0; at < counted_.size(); ++at) {
    const size_t size = rows_of_[counted_[at]].size();
    Count* counts = &histograms[(at * bins_.size() + bins_.start[column]) * classes];
    const auto count_of = [=](Labelled one) {
      return counts + bins[one.row] * classes + one.label;
    };
    read_then_write(rest.first(size), count_of, [](Count* count) { ++*count; });
    if (weighted_) {
      for (const Labelled one : rest.first(size)) {
        histogram_weights[count_of(one) - histograms.data()] += weights[one.row];
      }
    }
    rest = rest.subspan(size);
  }
}

void HistogramCounter::find_candidates(const NumberBin* bins, const WindowGroup& group) {
  std::array<uint8_t, kNumberBins> wanted{};
  std::array<uint32_t, kNumberBins> first, last;
  for (uint32_t window = group.begin; window < group.end; ++window) {
    const NumberBin bin = bin_of_window_[window];
    if (!std::exchange(wanted[bin], 1)) first[bin] = window;
    last[bin] = window;
  }
  const std::span<const uint32_t> rows = rows_of_[group.node];
  const auto is_wanted = [&](size_t i) { return wanted[bins[rows[i]]]; };
  for_each_that(rows.size(), is_wanted, [&](size_t i) {
    const NumberBin bin = bins[rows[i]];
    candidates_.push_back({rows[i], first[bin], last[bin]});
  });
}

void HistogramCounter::record_candidates(const double* column, const Chunk& chunk) {
  // A loop of its own lets the processor wait for many scattered values at once.
  std::vector<double> values(candidates_.size());
  for (size_t i = 0; i < values.size(); ++i) values[i] = column[candidates_[i].row] + 0.0;
  for (size_t i = 0; i < values.size(); ++i) {
    const auto [row, first, last] = candidates_[i];
    const Window* window =
        std::ranges::lower_bound(&windows_[first], &windows_[last], values[i], {}, &Window::high);
    if (values[i] < window->low || values[i] > window->high) continue;
    record({values[i], weighted_ ? chunk.weights[row] : 1,
            static_cast<uint32_t>(window - windows_.data()), chunk.labels[row]});
  }
  candidates_.clear();
}

void HistogramCounter::record(const Listed& row) {
  const auto [value, weight, window, label] = row;
  if (windows_[window].slices == 0) {
    listed.push_back(row);
    return;
  }
  const size_t slice = first_slice_[window] + windows_[window].slice_of(value);
  ++slice_counts[slice * classes_ + label];
  if (weighted_) slice_weights[slice * classes_ + label] += weight;
  slice_low[slice] = std::min(slice_low[slice], value);
  slice_high[slice] = std::max(slice_high[slice], value);
}

}  // namespace ramita::cluster
