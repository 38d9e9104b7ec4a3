// The two values that each threshold lies between, among the rows that reach it.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "common/columns.hpp"
#include "common/shape.hpp"

namespace ramita {

// For each node, the greatest value in its first branch and the least in its second; NaN where
// there is none, or it asks of no threshold. Row `rows[i]` is in `leaves[i]`.
inline std::vector<double> gaps(const Shape& shape, const Columns& columns,
                                std::span<const int32_t> leaves, std::span<const uint32_t> rows) {
  // The least of a second branch is kept as the greatest of its negatives, so both take one step.
  std::vector<double> ends(2 * shape.parent.size(), -kInfinity);
  for (size_t i = 0; i < leaves.size(); ++i) {
    for (int32_t node = leaves[i]; node > 0; node = shape.parent[node]) {
      const int32_t parent = shape.parent[node];
      if (shape.kind_at(parent) != QuestionKind::threshold) continue;
      const int branch = node != parent + 1;
      const double value = (1 - 2 * branch) * columns[shape.column[parent]].number(rows[i]);
      double& end = ends[2 * parent + branch];
      end = value > end ? value : end;
    }
  }
  for (size_t at = 0; at < ends.size(); ++at) {
    ends[at] = ends[at] == -kInfinity ? kNaN : at % 2 ? -ends[at] : ends[at];
  }
  return ends;
}

}  // namespace ramita
