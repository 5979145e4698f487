// The one file that sees toml++.

#include "core/limits.hpp"
#include "core/try.hpp"
#include "material/document.hpp"

#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
#define TOML_ENABLE_WINDOWS_COMPAT 0
// A game may link its own toml++, configured otherwise.
#define toml actorfx_toml  // NOLINT(readability-identifier-naming)
// toml++ asserts things that bad input makes false, such as that no line break follows "[", and
// under NDEBUG it assumes them. With neither, it goes on to report the error.
#undef NDEBUG
#define TOML_ASSERT(...) static_assert(true)
#include <toml++/toml.h>

#include <algorithm>

namespace actorfx::detail {
namespace {

Error too_deep(std::string_view file, int line) {
  return {std::string(file), line, "it is nested more than 64 deep",
          "Flatten its tables and arrays"};
}

Error invalid_toml(std::string_view file, int line, std::string_view reason) {
  return {std::string(file), line, "not valid TOML: " + std::string(reason),
          "Correct the line, and save the file as UTF-8. Colours and paths need quotes; a "
          "path with backslashes needs 'single' ones"};
}

bool is_ascii(char letter) { return static_cast<unsigned char>(letter) < 0x80; }

/// Where the string or comment that begins at `at` ends.
std::size_t skip_literal(std::string_view text, std::size_t at) {
  const char opener = text[at];
  if (opener == '#') {
    return std::min(text.find('\n', at), text.size());
  }
  const std::string closer(text.substr(at, 3) == std::string(3, opener) ? 3 : 1, opener);
  for (at += closer.size(); at < text.size() && text.substr(at, closer.size()) != closer; ++at) {
    if (closer.size() == 1 && text[at] == '\n') {
      return at;  // It was left open, which toml++ reports.
    }
    at += opener == '"' && text[at] == '\\' ? 1 : 0;
  }
  // A multi-line string may end in quotes of its own.
  const std::size_t end = closer.size() == 1 ? at + 1 : text.find_first_not_of(opener, at);
  return std::min(end, text.size());
}

/// Turns the character of two or three bytes that `text` starts with, if any, into a \u escape.
/// Gives the number of bytes that were replaced.
std::size_t append_as_escape(std::string_view text, std::string& out) {
  const auto byte = [text](std::size_t at) {
    return at < text.size() ? static_cast<unsigned char>(text[at]) : 0U;
  };
  const std::size_t length = byte(0) < 0xC2 || byte(0) > 0xEF ? 0 : byte(0) < 0xE0 ? 2 : 3;
  unsigned code = byte(0) & (length == 2 ? 0x1FU : 0x0FU);
  for (std::size_t at = 1; at < length; ++at) {
    if ((byte(at) & 0xC0U) != 0x80) {
      return 0;
    }
    code = code << 6U | (byte(at) & 0x3FU);
  }
  if (length > 0) {
    out += "\\u";
    for (int shift = 12; shift >= 0; shift -= 4) {
      out += "0123456789ABCDEF"[code >> shift & 0xFU];
    }
  }
  return length;
}

/// Appends a """string""" with the first letter after each line-ending backslash escaped. False
/// if a backslash stands right before a letter that is not ASCII.
bool append_long_string(std::string_view text, std::string& out) {
  for (std::size_t slash = text.find('\\'); slash < text.size() - 1 && !text.empty();
       slash = text.find('\\')) {
    if (!is_ascii(text[slash + 1])) {
      return false;
    }
    const std::size_t next = std::min(text.find_first_not_of(" \t\r\n", slash + 1), text.size());
    const bool ends_line = next > slash + 1;
    out += text.substr(0, ends_line ? next : slash + 2);
    text.remove_prefix(ends_line ? next + append_as_escape(text.substr(next), out) : slash + 2);
  }
  out += text;
  return true;
}

/// The same document, without what toml++ (to 3.4 at least) does not survive. It recurses for each
/// part of a dotted key with no limit, and its test for a space is undefined on letters such as
/// Cyrillic ones, which it meets outside quotes and after a line-ending backslash.
Result<std::string> screen(std::string_view text, std::string_view file, int first_line) {
  std::string screened;
  int brackets = 0;
  int dots = 0;
  for (std::size_t at = text.starts_with("\xEF\xBB\xBF") ? 3 : 0; at < text.size();) {
    const auto line = [&] {
      return first_line + static_cast<int>(std::count(text.begin(), text.begin() + at, '\n'));
    };
    const char letter = text[at];
    if (letter == '"' || letter == '\'' || letter == '#') {
      const std::string_view literal = text.substr(at, skip_literal(text, at) - at);
      if (!literal.starts_with(R"(""")")) {
        screened += literal;
      } else if (!append_long_string(literal, screened)) {
        return invalid_toml(file, line(), "the string has an unknown escape sequence");
      }
      at += literal.size();
      continue;
    }
    if (!is_ascii(letter)) {
      return invalid_toml(file, line(), "a character that is not ASCII stands outside quotes");
    }
    brackets += letter == '[' || letter == '{' ? 1 : 0;
    brackets -= brackets > 0 && (letter == ']' || letter == '}') ? 1 : 0;
    dots = letter == '=' || letter == ',' || letter == '\n' ? 0 : dots + (letter == '.' ? 1 : 0);
    if (brackets > max_nesting || dots > max_nesting) {
      return too_deep(file, line());
    }
    screened += letter;
    ++at;
  }
  return screened;
}

Status convert(const toml::node& from, int line_offset, int depth, Node& to) {
  to.line = static_cast<int>(from.source().begin.line) + line_offset;
  if (depth > max_nesting && (from.is_table() || from.is_array())) {
    return too_deep(*to.file, to.line);
  }
  const auto add = [&](std::string_view key, const toml::node& value) {
    to.items.push_back({.name = std::string(key), .file = to.file});
    return convert(value, line_offset, depth + 1, to.items.back());
  };
  if (const toml::table* table = from.as_table()) {
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [key, value] : *table) {
      entries.emplace_back(&key, &value);
    }
    std::sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) {
      return a.first->source().begin < b.first->source().begin;
    });
    to.items.reserve(entries.size());
    for (const auto& [key, value] : entries) {
      ACTORFX_TRY(add(key->str(), *value));
    }
  } else if (const toml::array* array = from.as_array()) {
    to.kind = Node::Kind::array;
    to.items.reserve(array->size());
    for (const toml::node& value : *array) {
      ACTORFX_TRY(add({}, value));
    }
  } else if (const auto* text = from.as_string()) {
    to.kind = Node::Kind::string;
    to.text = text->get();
  } else if (const auto* flag = from.as_boolean()) {
    to.kind = Node::Kind::boolean;
    to.number = flag->get() ? 1 : 0;
  } else if (from.is_number()) {
    to.kind = Node::Kind::number;
    to.number = from.is_integer() ? static_cast<double>(from.as_integer()->get())
                                  : from.as_floating_point()->get();
  } else {
    return to.error("a date or a time of day has no meaning here",
                    "Write times in seconds, as 0.5");
  }
  return {};
}

}  // namespace

Result<Node> parse_document(std::string_view text, std::string_view file, int first_line) {
  ACTORFX_TRY(check_text_size(text, file));
  ACTORFX_TAKE(const std::string screened, screen(text, file, first_line));
  const toml::parse_result parsed = toml::parse(screened);
  if (!parsed) {
    const toml::parse_error& error = parsed.error();
    return invalid_toml(file, static_cast<int>(error.source().begin.line) + first_line - 1,
                        error.description());
  }
  Node root{.file = std::make_shared<const std::string>(file)};
  ACTORFX_TRY(convert(parsed.table(), first_line - 1, 0, root));
  return root;
}

}  // namespace actorfx::detail
