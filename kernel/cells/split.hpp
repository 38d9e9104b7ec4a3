// A cell is split into its shape and its digits, without loss:
//
//     1.234,56    ->  #.###,##    123456
//     2020-01-31  ->  ####-##-##  20200131
//     007         ->  00#         7
//     Madrid      ->  Madrid      0
//
// A million cells have few shapes, so Python can afford to work out what each one means.
// Leading zeros, an exponent and all digits past the 19th stay in the shape.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>

namespace ramita::cells {

constexpr char kDigit = '\0';  // The # above. A NUL in a cell becomes a space.

inline bool is_digit(char c) { return static_cast<unsigned char>(c - '0') < 10; }

inline bool starts_exponent(std::string_view rest) {
  if (!rest.empty() && (rest[0] == '-' || rest[0] == '+')) rest.remove_prefix(1);
  return !rest.empty() && is_digit(rest[0]);
}

// Writes as many bytes to `shape` as `text` has, and returns the digits.
inline uint64_t split(std::string_view text, char* shape) {
  constexpr uint64_t kFull = 1'000'000'000'000'000'000;
  uint64_t digits = 0;
  bool after_digit = false;
  size_t at = 0;
  for (; at < text.size() && digits < kFull; ++at) {
    const char c = text[at];
    if (((c | 0x20) == 'e') & after_digit && starts_exponent(text.substr(at + 1))) break;
    after_digit = is_digit(c);
    // Masks, and no branches: in an identifier, digits fall anywhere.
    const uint64_t held = -static_cast<uint64_t>(after_digit & ((digits != 0) | (c != '0')));
    digits += (digits * 9 + static_cast<unsigned char>(c - '0')) & held;
    shape[at] = static_cast<char>((c == kDigit ? ' ' : c) & ~held);
  }
  std::replace_copy(text.begin() + at, text.end(), shape + at, kDigit, ' ');
  return digits;
}

// The inverse of `split`, written at the end of `text`.
inline void append_cell(std::string& text, std::string_view shape, uint64_t digits) {
  text += shape;
  if (digits == 0) return;
  std::array<char, 20> spelt;
  const char* left = std::to_chars(spelt.data(), spelt.data() + spelt.size(), digits).ptr;
  char* const start = text.data() + text.size() - shape.size();
  for (char* c = start + shape.size(); left != spelt.data() && c-- != start;) {
    const bool held = *c == kDigit;  // No branch: in an identifier, digits fall anywhere.
    *c = static_cast<char>(*c + held * left[-1]);
    left -= held;
  }
}

}  // namespace ramita::cells
