// Whether bytes are well-formed UTF-8, by table 3-7 of the Unicode standard.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>

namespace ramita::cells {

// The length of the character past ASCII that `text` starts with; 0 if it is ill-formed.
inline size_t character_length(std::span<const uint8_t> text) {
  const uint8_t lead = text[0];
  const size_t length = lead < 0xC2 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : lead < 0xF5 ? 4 : 0;
  if (length == 0 || length > text.size()) return 0;
  // These rule out needlessly long forms, surrogates, and what lies past U+10FFFF.
  const uint8_t least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  const uint8_t most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  if (text[1] < least || text[1] > most) return 0;
  for (size_t at = 2; at < length; ++at) {
    if ((text[at] & 0xC0) != 0x80) return 0;
  }
  return length;
}

inline bool is_utf8(std::span<const uint8_t> text) {
  for (size_t at = 0; at < text.size();) {
    for (uint64_t words[2]; text.size() - at >= sizeof words; at += sizeof words) {
      std::memcpy(words, &text[at], sizeof words);
      if ((words[0] | words[1]) & 0x8080808080808080) break;
    }
    while (at < text.size() && text[at] < 0x80) ++at;
    if (at == text.size()) break;
    const size_t length = character_length(text.subspan(at));
    if (length == 0) return false;
    at += length;
  }
  return true;
}

}  // namespace ramita::cells
