// A radix sort from the first byte on. Each text's next eight bytes travel with it as one number,
// so that most texts are placed with no second look at them.
#include "cells/sorting.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace ramita::cells {
namespace {

struct Heading {
  uint64_t bytes;
  uint32_t text;
};

class Sorter {
 public:
  explicit Sorter(std::span<const std::string_view> texts) : texts_(texts), spare_(texts.size()) {}

  // The texts of these `headings` agree in their first `depth` bytes.
  void sort(std::span<Heading> headings, size_t depth) {
    if (depth % 8 == 0) {
      for (Heading& heading : headings) heading.bytes = eight_bytes(texts_[heading.text], depth);
    }
    if (headings.size() < kFew || depth == kDeepest) return sort_by_comparing(headings);
    const auto byte_of = [&](const Heading& of) { return of.bytes >> (56 - depth % 8 * 8) & 255; };
    std::array<uint32_t, 256> ends{};
    for (const Heading& heading : headings) ++ends[byte_of(heading)];
    uint32_t start = 0;
    for (uint32_t& end : ends) start += std::exchange(end, start);
    for (const Heading& heading : headings) spare_[ends[byte_of(heading)]++] = heading;
    std::copy_n(spare_.begin(), headings.size(), headings.begin());
    for (size_t byte = 1; byte < ends.size(); ++byte) {  // Those with 0 have ended, and are equal.
      const size_t count = ends[byte] - ends[byte - 1];
      if (count > 1) sort(headings.subspan(ends[byte - 1], count), depth + 1);
    }
  }

 private:
  static constexpr size_t kFew = 24, kDeepest = 64;

  static uint64_t eight_bytes(std::string_view text, size_t from) {
    uint64_t bytes = 0;
    if (from + 8 <= text.size()) {  // Compilers make one load of this loop.
      for (size_t at = 0; at < 8; ++at)
        bytes = bytes << 8 | static_cast<unsigned char>(text[from + at]);
      return bytes;
    }
    for (size_t at = from; at < from + 8; ++at) {
      bytes = bytes << 8 | (at < text.size() ? static_cast<unsigned char>(text[at]) : 0);
    }
    return bytes;
  }

  void sort_by_comparing(std::span<Heading> headings) const {
    std::ranges::sort(headings, [&](const Heading& a, const Heading& b) {
      return a.bytes != b.bytes ? a.bytes < b.bytes : texts_[a.text] < texts_[b.text];
    });
  }

  std::span<const std::string_view> texts_;
  std::vector<Heading> spare_;
};

}  // namespace

std::vector<int32_t> sort_distinct(std::vector<std::string_view>& texts) {
  std::vector<Heading> order(texts.size());
  for (uint32_t at = 0; at < order.size(); ++at) order[at].text = at;
  Sorter(texts).sort(order, 0);
  std::vector<std::string_view> sorted;
  sorted.reserve(texts.size());
  std::vector<int32_t> positions(texts.size());
  for (size_t at = 0; at < order.size(); ++at) {
    const std::string_view text = texts[order[at].text];
    const bool is_new = at == 0 || order[at].bytes != order[at - 1].bytes || sorted.back() != text;
    if (is_new) sorted.push_back(text);
    positions[order[at].text] = static_cast<int32_t>(sorted.size() - 1);
  }
  texts = std::move(sorted);
  return positions;
}

}  // namespace ramita::cells
