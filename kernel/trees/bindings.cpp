// The Python face of kernel/trees. Its types are in ramita/_kernel/trees.pyi.
#include "common/python.hpp"
#include "trees/gaps.hpp"
#include "trees/grower.hpp"
#include "trees/pruning.hpp"
#include "trees/python_rules.hpp"
#include "trees/router_python.hpp"
#include "trees/votes.hpp"

namespace ramita {
namespace {

using namespace nb::literals;

// Holds on to the arrays that the binned table reads.
struct Binned {
  Binned(std::vector<AnyColumn> columns, size_t rows, size_t threads)
      : arrays(std::move(columns)), table(bin(view(arrays, rows), rows, threads)) {}

  static BinnedTable bin(const Columns& columns, size_t rows, size_t threads) {
    require(rows > 0 && rows < kUnlimited / 2 && threads > 0, "no rows, or too many");
    return released([&](Stop& stop) { return BinnedTable(columns, rows, threads, stop); });
  }

  std::optional<size_t> infinite_column() const {
    for (size_t at = 0; at < table.width(); ++at) {
      for (const Range& range : table.column(at).ranges) {
        if (range.low == -kInfinity || range.high == kInfinity) return at;
      }
    }
    return std::nullopt;
  }

  std::vector<AnyColumn> arrays;
  BinnedTable table;
};

Sample checked_sample(const BinnedTable& table, const Vector<int32_t>& labels, size_t classes,
                      const std::optional<Vector<double>>& weights,
                      const std::optional<Vector<uint32_t>>& rows) {
  Sample sample{{}, view(labels), {}, classes};
  if (rows) sample.rows = view(*rows);
  if (weights) sample.weights = view(*weights);
  require(labels.size() == table.rows() && (!weights || weights->size() == table.rows()),
          "there must be a label and a weight for each row");
  const auto [least, most] = std::ranges::minmax(sample.labels);
  require(least >= 0 && static_cast<size_t>(most) < classes, "a label is out of range");
  require(!rows || (rows->size() > 0 && std::ranges::max(sample.rows) < table.rows()),
          "a row is out of range");
  const auto is_positive = [&](size_t row) { return sample.weights[row] > 0; };
  require(!weights || (rows ? std::ranges::all_of(sample.rows, is_positive)
                            : std::ranges::min(sample.weights) > 0),
          "weights must be positive");
  return sample;
}

Rules checked_rules(const BinnedTable& table, nb::handle python_rules, size_t classes) {
  const Rules rules = rules_from(python_rules);
  require(rules.exact_categories <= 20, "an option is out of range");
  for (const size_t size : {rules.directions.size(), rules.gain_factors.size()}) {
    require(size == 0 || size == table.width(), "steering needs an entry for each column");
  }
  require(rules.directions.empty() || classes == 2, "directions need two classes");
  return rules;
}

nb::tuple grow_tree(const Binned& binned, Vector<int32_t> labels, size_t classes,
                    nb::handle python_rules, std::optional<Vector<double>> weights,
                    std::optional<Vector<uint32_t>> rows, size_t threads) {
  const Rules rules = checked_rules(binned.table, python_rules, classes);
  const Sample sample = checked_sample(binned.table, labels, classes, weights, rows);
  require(threads > 0, "an option is out of range");
  Grown grown =
      released([&](Stop& stop) { return grow(binned.table, sample, rules, threads, stop); });
  return nb::make_tuple(to_python(std::move(grown.shape)),
                        to_numpy(std::move(grown.totals), classes));
}

nb::object forest_votes(const Binned& binned, Vector<int32_t> labels, size_t classes,
                        nb::handle python_rules, std::optional<Vector<double>> weights,
                        const std::vector<Vector<uint32_t>>& bags,
                        const std::vector<uint64_t>& seeds, const std::vector<AnyColumn>& cells,
                        Vector<uint32_t> asked) {
  Rules rules = checked_rules(binned.table, python_rules, classes);
  require(!rules.multiway && bags.size() == seeds.size(), "an option is out of range");
  require(cells.size() == binned.table.width() && !cells.empty(), "the columns do not fit");
  const Columns columns = view(cells, cells[0].size());
  for (size_t at = 0; at < columns.size(); ++at) {
    require(columns[at].categorical() == binned.table.column(at).source.categorical(),
            "the columns do not fit");
  }
  require(asked.size() == 0 || std::ranges::max(view(asked)) < cells[0].size(),
          "a row is out of range");
  std::vector<Sample> samples;
  for (const auto& bag : bags) {
    samples.push_back(checked_sample(binned.table, labels, classes, weights, bag));
  }
  Votes votes(columns, view(asked), classes);
  released([&](Stop& stop) {
    for (size_t at = 0; at < samples.size(); ++at) {
      rules.seed = seeds[at];
      votes.add(grow(binned.table, samples[at], rules, 1, stop));
    }
  });
  return to_numpy(std::move(votes.sums), classes);
}

nb::object find_gaps(nb::handle python_shape, const std::vector<AnyColumn>& cells,
                     Vector<int32_t> leaves, Vector<uint32_t> rows) {
  const Shape shape = shape_from(python_shape);
  require(!cells.empty() && rows.size() == leaves.size(), "there must be a leaf for each row");
  const Columns columns = view(cells, cells[0].size());
  require(Router(shape).fits(columns), "the columns do not fit the tree");
  for (size_t i = 0; i < rows.size(); ++i) {
    require(rows.data()[i] < cells[0].size() &&
                static_cast<size_t>(leaves.data()[i]) < shape.parent.size(),
            "a row or a leaf is out of range");
  }
  return to_numpy(released([&](Stop&) { return gaps(shape, columns, view(leaves), view(rows)); }),
                  2);
}

nb::object prune(Vector<int32_t> parent, Vector<double> risk, Vector<double> prices, double slack) {
  require(parent.size() > 0 && risk.size() == parent.size(), "there must be a risk for each node");
  for (size_t node = 1; node < parent.size(); ++node) {
    require(static_cast<size_t>(parent.data()[node]) < node, "the nodes are not in preorder");
  }
  return to_numpy(leaves_at(view(parent), view(risk), view(prices), slack), parent.size());
}

}  // namespace

NB_MODULE(trees, module) {
  nb::set_leak_warnings(false);  // The command leaves without collecting its garbage.
  nb::class_<Binned>(module, "Binned")
      .def(nb::init<std::vector<AnyColumn>, size_t, size_t>(), "columns"_a, "rows"_a,
           "threads"_a = 1)
      .def("infinite_column", &Binned::infinite_column)
      .def("grow", &grow_tree, "labels"_a, "classes"_a, "rules"_a, "weights"_a = nb::none(),
           "rows"_a = nb::none(), "threads"_a = 1)
      .def("forest_votes", &forest_votes, "labels"_a, "classes"_a, "rules"_a, "weights"_a.none(),
           "bags"_a, "seeds"_a, "cells"_a, "asked"_a);
  module.def("gaps", &find_gaps, "shape"_a, "columns"_a, "leaves"_a, "rows"_a);
  module.def("leaves_at", &prune, "parent"_a, "risk"_a, "prices"_a, "slack"_a);
  bind_router(module);
}

}  // namespace ramita
