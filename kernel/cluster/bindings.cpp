// The Python face of kernel/cluster. Its types are in ramita/_kernel/cluster.pyi.
#include <nanobind/stl/pair.h>

#include "cluster/binning.hpp"
#include "cluster/counter.hpp"
#include "cluster/sample.hpp"
#include "cluster/split_search.hpp"
#include "common/python.hpp"
#include "trees/python_rules.hpp"

namespace ramita::cluster {
namespace {

using namespace nb::literals;

template <class T>
std::vector<T> copy_of(nb::handle array) {
  const auto items = nb::cast<Vector<T>>(array);
  return {items.data(), items.data() + items.size()};
}

// Arrays of records cross as their bytes.
template <class Record>
std::span<const Record> records(const Vector<uint8_t>& bytes) {
  require(bytes.size() % sizeof(Record) == 0, "the bytes are not whole records");
  return {reinterpret_cast<const Record*>(bytes.data()), bytes.size() / sizeof(Record)};
}

template <class Record>
nb::bytes bytes_of(const std::vector<Record>& items) {
  return nb::bytes(items.data(), items.size() * sizeof(Record));
}

Bins bins_from(nb::handle source) {
  Bins bins{copy_of<uint32_t>(source.attr("start")), copy_of<uint8_t>(source.attr("categorical")),
            copy_of<double>(source.attr("low")), copy_of<double>(source.attr("high"))};
  require(bins.columns() > 0 && bins.start.size() == bins.columns() + 1 &&
              bins.low.size() == bins.size() && bins.high.size() == bins.size(),
          "the arrays are not those of bins");
  for (size_t at = 0; at < bins.columns(); ++at) {
    const size_t last = bins.missing_bin(at);
    require(bins.categorical[at] ? last <= std::numeric_limits<CategoryBin>::max()
                                 : last > 0 && last < kNumberBins,
            "a column has too few bins, or too many");
  }
  return bins;
}

nb::tuple bin_columns(const std::vector<AnyColumn>& arrays, size_t rows, nb::handle python_bins) {
  const Bins edges = bins_from(python_bins);
  const Columns columns = view(arrays, rows);
  require(std::ranges::equal(columns, edges.categorical, {}, &Column::categorical),
          "the columns do not fit the bins");
  BinnedRows binned = released([&](Stop&) { return bin_rows(columns, rows, edges); });
  return nb::make_tuple(to_numpy(std::move(binned.cells)), to_numpy(std::move(binned.fingerprints)),
                        to_numpy(std::move(binned.low)), to_numpy(std::move(binned.high)));
}

// `source` is a ramita.cluster.counting.BinnedChunk, and must outlive the result.
Chunk chunk_from(nb::handle source, const Bins& bins, bool weighted) {
  const auto cells = nb::cast<Vector<CategoryBin>>(source.attr("bins"), false);
  const auto labels = nb::cast<Vector<int32_t>>(source.attr("labels"), false);
  const auto roles = nb::cast<Vector<uint8_t>>(source.attr("roles"), false);
  const auto weights = nb::cast<Vector<double>>(source.attr("weights"), false);
  const auto values = nb::cast<std::vector<AnyColumn>>(source.attr("values"), false);
  const size_t rows = labels.size();
  Chunk chunk{
      rows, cells.data(), column_starts(bins, rows), labels.data(), roles.data(), weights.data(),
      {}};
  require(cells.size() == chunk.starts.back() && values.size() == bins.columns() &&
              roles.size() == rows && weights.size() == (weighted ? rows : 0),
          "the arrays are not those of one chunk");
  for (const Column& column : view(values, rows)) {
    require(column.stride == 1 || rows < 2, "a column's values must follow one another");
    chunk.values.push_back(column.numbers);
  }
  return chunk;
}

// A row order is the rows in order, and then each run's node and end. Gives a new one if rows
// moved.
nb::object add_chunk(HistogramCounter& counter, Descent& descent, nb::handle source,
                     Vector<uint32_t> row_order) {
  const Chunk chunk = chunk_from(source, counter.bins(), counter.weighted());
  require(row_order.size() >= chunk.rows + 2 && view(row_order).back() == chunk.rows,
          "the row order does not fit the chunk");
  std::span<const uint32_t> order = view(row_order).first(chunk.rows);
  std::vector<Run> runs;
  for (size_t at = chunk.rows; at + 1 < row_order.size(); at += 2) {
    runs.push_back({row_order(at), row_order(at + 1)});
  }
  std::vector<uint32_t> moved;
  released([&](Stop&) {
    if (std::ranges::any_of(runs, [&](Run run) { return descent.asks(run.node); })) {
      moved.reserve(chunk.rows + 2 * descent.nodes());
      moved.assign(order.begin(), order.end());
      runs = descent.to_leaves(moved, runs, chunk);
      for (const Run run : runs) moved.insert(moved.end(), {run.node, run.end});
      order = std::span(moved).first(chunk.rows);
    }
    counter.add(chunk, order, runs);
  });
  return moved.empty() ? nb::none() : to_numpy(std::move(moved));
}

nb::tuple take_counts(HistogramCounter& counter) {
  return nb::make_tuple(
      to_numpy(std::move(counter.histograms)), to_numpy(std::move(counter.histogram_weights)),
      to_numpy(std::move(counter.slice_counts)), to_numpy(std::move(counter.slice_weights)),
      to_numpy(std::move(counter.slice_low)), to_numpy(std::move(counter.slice_high)),
      bytes_of(counter.listed));
}

// `source` is a ramita.cluster.counting.ClassTotals, and must outlive the result.
ClassTotals totals_from(nb::handle source, size_t size) {
  const ClassTotals totals{view(nb::cast<Vector<Count>>(source.attr("rows"), false)),
                           view(nb::cast<Vector<double>>(source.attr("weights"), false))};
  require(totals.rows.size() == size && (totals.weights.empty() || totals.weights.size() == size),
          "the totals do not fit the bins or the windows");
  return totals;
}

void narrow(SplitSearch& search, nb::handle totals, Vector<double> low, Vector<double> high,
            Vector<uint8_t> listed, size_t first_window) {
  size_t slices = 0;
  for (const Window& window : search.windows()) slices += window.slices;
  require(low.size() == slices && high.size() == slices, "the slices do not fit the windows");
  search.narrow({totals_from(totals, slices * search.classes()), view(low), view(high),
                 records<Listed>(listed)},
                first_window);
}

nb::object best_split_of(const SplitSearch& search) {
  std::optional<BestSplit> best_split = search.best_split();
  if (!best_split) return nb::none();
  const Question& question = best_split->question;
  return nb::make_tuple(static_cast<int>(question.kind), question.column, question.threshold,
                        question.missing_branch, question.heavier_branch, question.categories,
                        best_split->gain, best_split->lowers_impurity, best_split->gap,
                        best_split->rows, best_split->are_mixed);
}

}  // namespace

NB_MODULE(cluster, module) {
  nb::set_leak_warnings(false);  // The command leaves without collecting its garbage.
  module.def("bin_columns", &bin_columns, "columns"_a, "rows"_a, "bins"_a);
  module.def("with_low_hashes", [](Vector<double> values, uint64_t limit) {
    return to_numpy(with_low_hashes(view(values), limit));
  });
  nb::class_<Descent>(module, "Descent")
      .def("__init__", [](Descent* self, nb::handle shape, nb::handle bins) {
        new (self) Descent(shape_from(shape), bins_from(bins));
      });
  nb::class_<HistogramCounter>(module, "HistogramCounter")
      .def("__init__",
           [](HistogramCounter* self, nb::handle bins, size_t classes, bool weighted,
              uint8_t roles_used, Vector<int32_t> counted, Vector<uint8_t> windows) {
             new (self) HistogramCounter(bins_from(bins), classes, weighted, roles_used,
                                         view(counted), records<Window>(windows));
           })
      .def("add", &add_chunk)
      .def("take", &take_counts);
  nb::class_<SearchSettings>(module, "SearchSettings")
      .def("__init__", [](SearchSettings* self, nb::handle bins, nb::handle rules,
                          nb::handle class_weights, size_t most_windows, size_t cells) {
        new (self) SearchSettings{bins_from(bins), rules_from(rules),
                                  copy_of<double>(class_weights), most_windows, cells};
      });
  nb::class_<SplitSearch>(module, "SplitSearch")
      .def(
          "__init__",
          [](SplitSearch* self, const SearchSettings& settings, int32_t node,
             nb::handle histogram) {
            const size_t size = settings.bins.size() * settings.class_weights.size();
            new (self) SplitSearch(settings, node, totals_from(histogram, size));
          },
          nb::keep_alive<1, 2>())
      .def("windows", [](const SplitSearch& search) { return bytes_of(search.windows()); })
      .def("narrow", &narrow)
      .def("best_split", &best_split_of);
}

}  // namespace ramita::cluster
