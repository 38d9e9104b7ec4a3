// Cost-complexity pruning (Breiman et al., 1984), at a whole ladder of prices in one pass.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace ramita {

// For each price per leaf, a row that is 1 at the leaves of the smallest subtree with the least
// risk plus price. A question must save more than `slack`. The nodes are in preorder.
inline std::vector<uint8_t> leaves_at(std::span<const int32_t> parent, std::span<const double> risk,
                                      std::span<const double> prices, double slack) {
  const size_t nodes = parent.size(), width = prices.size();
  std::vector<size_t> first_child(nodes), next_sibling(nodes);  // 0 where there is none.
  for (size_t node = nodes - 1; node > 0; --node) {
    next_sibling[node] = first_child[parent[node]];
    first_child[parent[node]] = node;
  }

  // By node, and then by price.
  std::vector<double> least(nodes * width);
  std::vector<uint8_t> asks(nodes * width);
  for (size_t node = nodes; node-- > 0;) {
    double* own = &least[node * width];
    for (size_t child = first_child[node]; child > 0; child = next_sibling[child]) {
      for (size_t at = 0; at < width; ++at) own[at] += least[child * width + at];
    }
    for (size_t at = 0; at < width; ++at) {
      const double as_leaf = risk[node] + prices[at] + slack;
      const bool pays = first_child[node] > 0 && own[at] < as_leaf;
      asks[node * width + at] = pays;
      own[at] = pays ? own[at] : as_leaf;
    }
  }

  std::vector<uint8_t> leaves(width * nodes);
  for (size_t node = 0; node < nodes; ++node) {
    for (size_t at = 0; at < width; ++at) {
      const uint8_t is_reached = node == 0 || asks[parent[node] * width + at];
      asks[node * width + at] &= is_reached;
      leaves[at * nodes + node] = is_reached & !asks[node * width + at];
    }
  }
  return leaves;
}

}  // namespace ramita
