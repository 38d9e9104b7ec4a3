// Some rows of a table that is spread over workers, and the bins that all the workers share.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace ramita::cluster {

using NumberBin = uint8_t;
using CategoryBin = uint16_t;
using Count = uint32_t;

inline constexpr size_t kNumberBins = 256;  // The most in a numeric column, with the missing bin.

// The twin of ramita.cluster.bins.Bins. The bins of all columns follow one another, and each
// column's last is for missing values.
struct Bins {
  std::vector<uint32_t> start;
  std::vector<uint8_t> categorical;
  std::vector<double> low, high;

  size_t columns() const { return categorical.size(); }
  size_t size() const { return start.back(); }
  uint32_t missing_bin(size_t column) const { return start[column + 1] - start[column] - 1; }

  // The bins before this one hold nothing above `value`, and those after it nothing else.
  uint32_t bin_at(size_t column, double value) const {
    const double* first = &high[start[column]];
    return static_cast<uint32_t>(std::lower_bound(first, first + missing_bin(column), value) -
                                 first);
  }
};

// Where each column's bins start in a chunk, and then its size, in CategoryBins. A pass reads only
// a few columns, so each is together; and two NumberBins take the room of one CategoryBin.
inline std::vector<size_t> column_starts(const Bins& bins, size_t rows) {
  std::vector<size_t> starts{0};
  for (const bool categorical : bins.categorical) {
    starts.push_back(starts.back() + (categorical ? rows : (rows + 1) / 2));
  }
  return starts;
}

struct Chunk {
  size_t rows;
  const CategoryBin* cells;
  std::vector<size_t> starts;
  const int32_t* labels;
  const uint8_t* roles;
  const double* weights;              // Unless each row weighs 1.
  std::vector<const double*> values;  // Of each numeric column.

  const CategoryBin* categories(size_t column) const { return cells + starts[column]; }
  const NumberBin* numbers(size_t column) const {
    return reinterpret_cast<const NumberBin*>(categories(column));
  }
};

}  // namespace ramita::cluster
