// What the bindings share: arrays in, arrays out, and Ctrl-C. Nothing else knows of Python.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include <span>
#include <stdexcept>
#include <vector>

#include "common/columns.hpp"
#include "common/shape.hpp"
#include "common/stop.hpp"

namespace ramita {

namespace nb = nanobind;

template <class T>
using Vector = nb::ndarray<const T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using AnyColumn = nb::ndarray<nb::ro, nb::ndim<1>, nb::device::cpu>;

inline void require(bool holds, const char* what) {
  if (!holds) throw std::invalid_argument(what);
}

template <class T>
std::span<const T> view(const Vector<T>& array) {
  return {array.data(), array.size()};
}

inline Columns view(const std::vector<AnyColumn>& arrays, size_t rows) {
  Columns columns;
  for (const auto& array : arrays) {
    require(array.size() == rows, "the columns differ in length");
    Column column{.stride = static_cast<ptrdiff_t>(array.stride(0))};
    if (array.dtype() == nb::dtype<double>()) {
      column.numbers = static_cast<const double*>(array.data());
    } else {
      require(array.dtype() == nb::dtype<int32_t>(), "a column must be float64 or int32");
      column.codes = static_cast<const int32_t*>(array.data());
    }
    columns.push_back(column);
  }
  return columns;
}

// Hands a vector over to numpy without copying it; as a matrix if `width` is given.
template <class T>
nb::object to_numpy(std::vector<T> values, size_t width = 0) {
  auto* kept = new std::vector<T>(std::move(values));
  nb::capsule owner(kept, [](void* held) noexcept { delete static_cast<std::vector<T>*>(held); });
  const size_t shape[] = {kept->size() / (width ? width : 1), width};
  return nb::ndarray<nb::numpy, T>(kept->data(), width ? 2 : 1, shape, owner).cast();
}

// The arguments of ramita.tree.Shape, in order.
inline nb::tuple to_python(Shape shape) {
  return nb::make_tuple(
      to_numpy(std::move(shape.parent)), to_numpy(std::move(shape.kind)),
      to_numpy(std::move(shape.column)), to_numpy(std::move(shape.threshold)),
      to_numpy(std::move(shape.missing_branch)), to_numpy(std::move(shape.heavier_branch)),
      to_numpy(std::move(shape.category_start)), to_numpy(std::move(shape.category)),
      to_numpy(std::move(shape.category_branch)));
}

inline Shape shape_from(nb::handle shape) {
  const auto copy = [&]<class T>(const char* name, std::vector<T>& into) {
    const auto array = nb::cast<Vector<T>>(shape.attr(name));
    into.assign(array.data(), array.data() + array.size());
  };
  Shape result;
  copy("parent", result.parent);
  copy("kind", result.kind);
  copy("column", result.column);
  copy("threshold", result.threshold);
  copy("missing_branch", result.missing_branch);
  copy("heavier_branch", result.heavier_branch);
  copy("category_start", result.category_start);
  copy("category", result.category);
  copy("category_branch", result.category_branch);
  return result;
}

// Runs `work(stop)` with the GIL released. Ctrl-C, or a cancelled `map_threads`, raises from it.
template <class Work>
auto released(Work&& work) {
  Stop stop([] {
    nb::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    nb::module_::import_("ramita.threads").attr("check_stop")();
  });
  nb::gil_scoped_release release;
  return work(stop);
}

}  // namespace ramita
