// ramita._kernel.cells: the loops over the bytes and the cells of a text table.
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <algorithm>

#include "cells/grid.hpp"
#include "cells/utf8.hpp"
#include "cells/values.hpp"
#include "common/python.hpp"

namespace ramita::cells {
namespace {

template <class T>
using Output = nb::ndarray<T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using Records = nb::ndarray<uint32_t, nb::shape<-1, 4>, nb::c_contig, nb::device::cpu>;
using Bytes = nb::ndarray<const uint8_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

template <class T>
std::span<T> filling(const Output<T>& array, size_t rows) {
  require(array.size() == rows, "an output has the wrong length");
  return {array.data(), rows};
}

Cells checked(const Vector<int32_t>& codes, const Vector<uint64_t>& digits, size_t shapes) {
  require(codes.size() == digits.size(), "codes and digits differ in length");
  uint32_t highest = 0;
  for (const int32_t code : view(codes)) highest = std::max(highest, static_cast<uint32_t>(code));
  require(codes.size() == 0 || highest < shapes, "a code has no shape");
  return {view(codes), view(digits)};
}

std::vector<std::string_view> listed(const Shapes& shapes) {
  std::vector<std::string_view> list(shapes.size());
  for (size_t code = 0; code < list.size(); ++code) list[code] = shapes[code];
  return list;
}

size_t count_lines(const Bytes& text) {
  nb::gil_scoped_release release;
  const uint8_t* bytes = text.data();
  const auto ends = [&](size_t at) { return (bytes[at] == '\n') | (bytes[at] == '\r'); };
  size_t lines = text.size() > 0 && !ends(0);
  for (size_t start = 1; start < text.size(); start += 240) {
    uint8_t starts = 0;  // So narrow a count lets the compiler take a vector of bytes at a time.
    const size_t stop = std::min(start + 240, text.size());
    for (size_t at = start; at < stop; ++at) starts += ends(at - 1) & (ends(at) ^ 1);
    lines += starts;
  }
  return lines;
}

nb::tuple scan(const Bytes& text, size_t stop, std::optional<uint8_t> separator,
               size_t longest_cell, const std::vector<Output<int32_t>>& codes,
               const std::vector<Output<uint64_t>>& digits, const Records& records) {
  require(stop <= text.size() && codes.size() == digits.size(), "the sizes disagree");
  require(separator || !codes.empty(), "ARFF needs a column for weights");
  const size_t rows = records.shape(0);
  std::vector<Grid::Column> columns;
  for (size_t at = 0; at < codes.size(); ++at) {
    columns.push_back({filling(codes[at], rows).data(), filling(digits[at], rows).data(), {}});
  }
  const char* start = reinterpret_cast<const char*>(text.data());
  Grid grid({start, text.size()}, std::move(columns),
            {reinterpret_cast<Record*>(records.data()), rows});
  Cursor cursor{start, start + text.size(), longest_cell};
  released([&](Stop& interrupt) {
    // In short stretches, so that Ctrl-C is heard.
    for (size_t done = 0; done < stop && cursor.fault == Fault::none; interrupt.poll()) {
      done = std::min(stop, done + (size_t{1} << 20));
      if (separator) {
        scan_delimited(cursor, start + done, static_cast<char>(*separator), grid);
      } else {
        scan_arff(cursor, start + done, grid);
      }
    }
    grid.flush();
  });
  nb::list shapes;
  for (auto& column : grid.columns()) shapes.append(std::move(column.shapes));
  return nb::make_tuple(shapes, cursor.at - start, cursor.line, static_cast<int>(cursor.fault));
}

Shapes split_texts(const nb::list& texts, const Output<int32_t>& codes,
                   const Output<uint64_t>& digits) {
  const auto all_codes = filling(codes, texts.size());
  const auto all_digits = filling(digits, texts.size());
  Shapes shapes;
  for (size_t row = 0; row < texts.size(); ++row) {
    const auto cell = shapes.add(nb::cast<std::string_view>(texts[row]));
    all_codes[row] = static_cast<int32_t>(cell.code);
    all_digits[row] = cell.digits;
  }
  return shapes;
}

nb::object spell_cells(const Vector<int32_t>& codes, const Vector<uint64_t>& digits,
                       nb::handle shapes, const Output<int32_t>& out) {
  const auto views = nb::isinstance<Shapes>(shapes)
                         ? listed(nb::cast<const Shapes&>(shapes))
                         : nb::cast<std::vector<std::string_view>>(shapes);
  const Cells cells = checked(codes, digits, views.size());
  std::string store;
  return nb::cast(
      released([&](Stop&) { return spell(cells, views, filling(out, codes.size()), store); }));
}

// Shapes stay in the kernel, and become Python's texts only as they are asked for.
void bind_shapes(nb::module_& module) {
  nb::class_<Shapes>(module, "Shapes")
      .def("__len__", &Shapes::size)
      .def("__iter__", [](const Shapes& shapes) { return nb::iter(nb::cast(listed(shapes))); })
      .def("__getitem__",
           [](const Shapes& shapes, size_t code) {
             if (code >= shapes.size()) throw nb::index_error();
             return shapes[code];
           })
      .def("are_plain",
           [](const Shapes& shapes) {
             nb::gil_scoped_release release;
             size_t code = 0;
             while (code < shapes.size() && is_plain(shapes[code])) ++code;
             return code == shapes.size();
           })
      .def("codes_of",
           [](const Shapes& shapes, const std::vector<std::string>& wanted) {
             nb::gil_scoped_release release;
             size_t longest = 0;
             for (const std::string& shape : wanted) longest = std::max(longest, shape.size());
             std::vector<size_t> codes;
             for (size_t code = 0; code < shapes.size(); ++code) {
               const std::string_view shape = shapes[code];
               if (shape.size() <= longest && std::ranges::count(wanted, shape) > 0) {
                 codes.push_back(code);
               }
             }
             return codes;
           })
      .def("join", [](Shapes& shapes, const Shapes& other, const Output<int32_t>& codes) {
        require(&shapes != &other, "a piece can't join itself");
        nb::gil_scoped_release release;
        shapes.join(other, filling(codes, codes.size()));
      });
}

nb::bytes write_lines(const std::vector<Vector<int32_t>>& codes,
                      const std::vector<Vector<uint64_t>>& digits,
                      const std::vector<std::vector<std::string>>& shapes) {
  require(codes.size() == digits.size() && codes.size() == shapes.size(), "the sizes disagree");
  std::vector<Cells> columns;
  for (size_t at = 0; at < codes.size(); ++at) {
    require(codes[at].size() == codes[0].size(), "the columns differ in length");
    columns.push_back(checked(codes[at], digits[at], shapes[at].size()));
  }
  const std::string text = released([&](Stop&) { return lines(columns, shapes); });
  return nb::bytes(text.data(), text.size());
}

}  // namespace

NB_MODULE(cells, module) {
  nb::set_leak_warnings(false);  // The command leaves without collecting its garbage.
  using Codes = const Vector<int32_t>&;
  using Digits = const Vector<uint64_t>&;
  using namespace nb::literals;

  bind_shapes(module);
  module.def("is_utf8", [](const Bytes& text) {
    nb::gil_scoped_release release;
    return is_utf8({text.data(), text.size()});
  });
  module.def("count_lines", count_lines);
  module.def("scan", scan, "text"_a, "stop"_a, "separator"_a.none(), "longest_cell"_a, "codes"_a,
             "digits"_a, "records"_a);
  module.def("split", split_texts);
  module.def("text", [](std::string_view shape, uint64_t digits) {
    std::string text;
    append_cell(text, shape, digits);
    return text;
  });
  module.def("lines", write_lines);
  module.def("count", [](Codes codes, Digits digits, const Output<int64_t>& counts) {
    nb::gil_scoped_release release;
    count(checked(codes, digits, counts.size()).codes, filling(counts, counts.size()));
  });
  module.def("scale", [](Codes codes, Digits digits, const std::vector<double>& signs,
                         const std::vector<int32_t>& exponents, const Output<double>& numbers) {
    nb::gil_scoped_release release;
    const Cells cells = checked(codes, digits, std::min(signs.size(), exponents.size()));
    scale(cells, signs, exponents, filling(numbers, codes.size()));
  });
  module.def("distinct", [](Codes codes, Digits digits, const Output<int32_t>& out) {
    const Cells cells = checked(codes, digits, INT32_MAX);
    return to_numpy(released([&](Stop&) { return distinct(cells, filling(out, codes.size())); }));
  });
  module.def("spell", spell_cells);
}

}  // namespace ramita::cells
