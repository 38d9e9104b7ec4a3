// Records of CSV and its relatives. A quote opens a cell only at its start, so 5" pipe is text.
#include <algorithm>
#include <string>

#include "cells/grid.hpp"

namespace ramita::cells {
namespace {

// As a separator, it stands for any run of spaces and tabs.
constexpr char kBlanks = '\v';

// The separator's kind is a template argument, so that CSV pays nothing for the other.
template <bool kRuns>
class CellReader {
 public:
  CellReader(Cursor& cursor, char separator) : cursor_(cursor), separator_(separator) {}

  // Leaves the cursor on the separator or the line end that follows the cell.
  std::string_view next() {
    const char* start = cursor_.at;
    if (!kRuns && cursor_.end - start >= ptrdiff_t{kShort} && *start > '"') [[likely]] {
      if (const size_t run = short_run(start, separator_); run < kShort) {
        cursor_.at = start + run;
        return {start, run};
      }
    }
    const char* first = after_spaces(start);
    if (first != cursor_.end && *first == '"') return quoted(first);
    cursor_.at = cell_end(first);
    return {start, cursor_.at};
  }

  // Whether the line ends here, after any blanks that separate.
  bool at_line_end() {
    while (kRuns && cursor_.at != cursor_.end && is_space(*cursor_.at)) ++cursor_.at;
    return cursor_.at_line_end();
  }

 private:
  bool ends_cell(const char* at) const {
    return at == cursor_.end || (kRuns ? is_space(*at) : *at == separator_) || is_line_end(*at);
  }

  const char* after_spaces(const char* at) const {
    while (at != cursor_.end && *at == ' ' && separator_ != ' ' && !kRuns) ++at;
    return at;
  }

  const char* cell_end(const char* at) const {
    for (; !kRuns && cursor_.end - at >= ptrdiff_t{kShort}; at += kShort) {
      if (const size_t run = short_run(at, separator_); run < kShort) return at + run;
    }
    while (!ends_cell(at)) ++at;
    return at;
  }

  std::string_view quoted(const char* opening) {
    const char* quote = opening + 1;
    bool doubled = false;
    for (; (quote = std::find(quote, cursor_.end, '"')) != cursor_.end; quote += 2) {
      if (quote + 1 == cursor_.end || quote[1] != '"') break;
      doubled = true;
    }
    const std::string_view inside(opening + 1, quote);
    const uint32_t breaks = line_breaks(inside);
    if (quote != cursor_.end && ends_cell(after_spaces(quote + 1))) {
      cursor_.at = after_spaces(quote + 1);
      cursor_.line += breaks;
      return doubled ? with_single_quotes(inside) : inside;
    }
    if (quote == cursor_.end || breaks > 0) {
      cursor_.fault = Fault::unclosed_quote;
      return {};
    }
    // A stray quote, as in `"Big" Joe` or `"a 5" pipe"`: the cell runs to the next separator.
    cursor_.at = cell_end(quote);
    const bool closed = cursor_.at[-1] == '"';
    return {opening + closed, cursor_.at - closed};
  }

  static uint32_t line_breaks(std::string_view text) {
    uint32_t breaks = 0;
    char last = 0;
    for (const char c : text) {
      breaks += (c == '\r') | ((c == '\n') & (last != '\r'));
      last = c;
    }
    return breaks;
  }

  std::string_view with_single_quotes(std::string_view text) {
    scratch_.clear();
    for (size_t at = 0; at < text.size(); at += text[at] == '"' ? 2 : 1) scratch_ += text[at];
    return scratch_;
  }

  Cursor& cursor_;
  const char separator_;
  std::string scratch_;
};

template <bool kRuns>
void scan_records(Cursor& cursor, const char* stop, char separator, Grid& grid) {
  CellReader<kRuns> reader(cursor, separator);
  for (; cursor.at < stop; cursor.pass_line_end()) {
    if (reader.at_line_end()) continue;
    if (grid.is_full()) return;
    Record record{cursor.line, 0, 0, 0};
    for (;; cursor.at += !kRuns) {
      const std::string_view text = reader.next();
      if (text.size() > cursor.longest_cell) cursor.fault = Fault::long_cell;
      if (cursor.fault != Fault::none) return;
      grid.put(record.length++, text, record);
      if (reader.at_line_end()) break;
    }
    grid.end(record);
  }
}

}  // namespace

void scan_delimited(Cursor& cursor, const char* stop, char separator, Grid& grid) {
  (separator == kBlanks ? scan_records<true> : scan_records<false>)(cursor, stop, separator, grid);
}

}  // namespace ramita::cells
