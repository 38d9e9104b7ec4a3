// ramita._kernel.scores: the loops over rows behind ramita.metrics.
#include <algorithm>
#include <bit>

#include "common/python.hpp"
#include "scores/area.hpp"
#include "scores/classes.hpp"
#include "scores/curve.hpp"
#include "scores/labels.hpp"

namespace ramita::scores {
namespace {

using AnyVector = nb::ndarray<nb::ro, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using Cells = nb::ndarray<const uint8_t, nb::ndim<2>, nb::c_contig, nb::device::cpu>;
using Matrix = nb::ndarray<const double, nb::ndim<2>, nb::c_contig, nb::device::cpu>;
template <class T>
using Output = nb::ndarray<T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

template <size_t kType = 0>
Labels labels_of(const AnyVector& array) {
  if constexpr (kType == std::variant_size_v<Labels>) {
    throw std::invalid_argument("labels of an unsupported type");
  } else {
    using Pointer = std::variant_alternative_t<kType, Labels>;
    if (array.dtype() != nb::dtype<std::remove_cvref_t<decltype(*Pointer{})>>()) {
      return labels_of<kType + 1>(array);
    }
    return static_cast<Pointer>(array.data());
  }
}

nb::object py_count_pairs(AnyVector actual, AnyVector predicted,
                          std::optional<Vector<double>> weights, int32_t lowest, uint32_t side,
                          size_t threads) {
  const size_t rows = actual.size();
  require(predicted.size() == rows && (!weights || weights->size() == rows), "lengths differ");
  require(std::has_single_bit(side) && side <= 1024 && threads > 0, "bad side or threads");
  const Labels a = labels_of(actual), p = labels_of(predicted);
  auto counts = released([&](Stop& stop) {
    return count_pairs(a, p, rows, weights ? view(*weights) : Scores{}, {lowest, side}, threads,
                       stop);
  });
  if (!counts) return nb::none();
  return nb::make_tuple(to_numpy(std::move(counts->rows), side),
                        weights ? to_numpy(std::move(counts->weights), side) : nb::none());
}

nb::tuple py_encode_text(Cells cells) {
  const auto* bytes = reinterpret_cast<const char*>(cells.data());
  auto text = released(
      [&](Stop& stop) { return encode_text(bytes, cells.shape(0), cells.shape(1), stop); });
  return nb::make_tuple(to_numpy(std::move(text.codes)), to_numpy(std::move(text.first_rows)));
}

size_t py_part_by_class(Vector<bool> is_positive, Vector<double> scores, Output<double> parted) {
  require(is_positive.size() == scores.size() && parted.size() == scores.size(), "lengths differ");
  nb::gil_scoped_release release;
  return part_by_class(view(is_positive), view(scores), {parted.data(), parted.size()});
}

size_t py_merge_classes(Vector<double> negatives, Vector<double> positives,
                        Output<double> thresholds, Output<double> tp, Output<double> fp) {
  const size_t rows = negatives.size() + positives.size();
  require(thresholds.size() == rows && tp.size() == rows && fp.size() == rows, "lengths differ");
  nb::gil_scoped_release release;
  return merge_classes(view(negatives), view(positives), {thresholds.data(), tp.data(), fp.data()});
}

nb::tuple py_summarise(Vector<double> tp, Vector<double> fp) {
  require(tp.size() == fp.size() && tp.size() > 0, "lengths differ, or are 0");
  const auto summary = released([&](Stop&) { return summarise(view(tp), view(fp)); });
  return nb::make_tuple(summary.auc, summary.positive_spread, summary.negative_spread,
                        summary.average_precision);
}

nb::tuple py_squared_errors(Vector<double> thresholds, Vector<double> tp, Vector<double> fp,
                            bool flipped) {
  require(tp.size() == thresholds.size() && fp.size() == thresholds.size(), "lengths differ");
  const auto [sum, squares] = squared_errors(view(thresholds), view(tp), view(fp), flipped);
  return nb::make_tuple(sum, squares);
}

nb::object py_rank_classes(Matrix scores, Vector<int64_t> leaves, Vector<int64_t> actual,
                           Vector<double> weights) {
  require(leaves.size() == weights.size() && actual.size() == weights.size(), "lengths differ");
  const auto below = [](size_t end) { return [end](size_t at) { return at < end; }; };
  require(scores.shape(1) > 0 && std::ranges::all_of(view(leaves), below(scores.shape(0))) &&
              std::ranges::all_of(view(actual), below(scores.shape(1))),
          "a leaf or a class has no scores");
  const Entries entries{view(leaves), view(actual), view(weights)};
  const auto summaries = released([&](Stop& stop) {
    return rank_classes({scores.data(), scores.size()}, scores.shape(1), entries, stop);
  });
  std::vector<double> cells;
  for (const auto& [auc, positive_spread, negative_spread, average_precision] : summaries) {
    cells.insert(cells.end(), {auc, positive_spread, negative_spread, average_precision});
  }
  return to_numpy(std::move(cells), 4);
}

double py_area_under_roc(Vector<bool> is_positive, Vector<double> scores, Output<Key> room,
                         size_t threads) {
  const size_t rows = scores.size();
  require(is_positive.size() == rows && room.size() == rows, "lengths differ");
  require(rows > 0 && rows <= UINT32_MAX && threads > 0, "bad number of rows or threads");
  return released([&](Stop& stop) {
    return area_under_roc(view(is_positive), view(scores), {room.data(), rows}, threads, stop);
  });
}

}  // namespace

NB_MODULE(scores, module) {
  using namespace nb::literals;
  module.def("count_pairs", py_count_pairs, "actual"_a, "predicted"_a, "weights"_a.none(),
             "lowest"_a, "side"_a, "threads"_a);
  module.def("encode_text", py_encode_text);
  module.def("part_by_class", py_part_by_class, "is_positive"_a, "scores"_a,
             "parted"_a.noconvert());
  module.def("merge_classes", py_merge_classes, "negatives"_a, "positives"_a,
             "thresholds"_a.noconvert(), "tp"_a.noconvert(), "fp"_a.noconvert());
  module.def("area_under_roc", py_area_under_roc, "is_positive"_a, "scores"_a, "room"_a.noconvert(),
             "threads"_a);
  module.def("summarise", py_summarise);
  module.def("squared_errors", py_squared_errors);
  module.def("rank_classes", py_rank_classes);
}

}  // namespace ramita::scores
