#include "exporters/template.hpp"

#include <algorithm>
#include <iterator>

#include "core/text.hpp"

namespace actorfx::detail {
namespace {

constexpr EmbeddedFile embedded_files[] = {
#include "exporter_files.inc"
};

std::string indented(std::string_view text, std::size_t indent) {
  while (text.ends_with('\n')) {
    text.remove_suffix(1);
  }
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (i > 0 && text[i - 1] == '\n' && text[i] != '\n') {
      result.append(indent, ' ');
    }
    result += text[i];
  }
  return result;
}

std::string fill_line(std::string_view line, const Blanks& blanks) {
  const std::size_t indent = line.find_first_not_of(' ');
  std::string result;
  for (std::size_t at = line.find('$'); at != std::string_view::npos; at = line.find('$')) {
    const std::size_t end =
        std::min(line.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", at + 1), line.size());
    result += line.substr(0, at);
    result += indented(blanks.at(line.substr(at + 1, end - at - 1)), indent);
    line.remove_prefix(end);
  }
  return result.append(line);
}

}  // namespace

std::string fill_blanks(std::string_view form, const Blanks& blanks) {
  std::string result;
  while (!form.empty()) {
    const std::string_view line = form.substr(0, form.find('\n'));
    form.remove_prefix(std::min(line.size() + 1, form.size()));
    const std::string filled = fill_line(line, blanks);
    if (line.empty() || filled.find_first_not_of(' ') != std::string::npos) {
      // A value that begins with a line break leaves no spaces behind.
      const std::size_t first = filled.find_first_not_of(' ');
      result += !filled.empty() && filled[first] == '\n' ? filled.substr(first) : filled;
      result += '\n';
    }
  }
  return result;
}

std::vector<EmbeddedFile> exporter_files(std::string_view path) {
  const std::string start = "src/exporters/" + std::string(path);
  std::vector<EmbeddedFile> files;
  std::copy_if(std::begin(embedded_files), std::end(embedded_files), std::back_inserter(files),
               [&](const EmbeddedFile& file) { return file.path.starts_with(start); });
  return files;
}

std::string fill_template(std::string_view path, const Blanks& blanks) {
  return fill_blanks(exporter_files(path).at(0).text, blanks);
}

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    if (code < ' ' || code == 0x7f ||
        std::string_view(R"("\#%/{})").find(letter) != std::string_view::npos) {
      literal += "\\u00";
      literal += "0123456789abcdef"[code >> 4U];
      literal += "0123456789abcdef"[code & 15U];
    } else {
      literal += letter;
    }
  }
  return literal + "\"";
}

std::string list_literal(const Value& value) {
  std::vector<std::string> numbers;
  numbers.reserve(value.count);
  for (int i = 0; i < value.count; ++i) {
    numbers.push_back(format_number(value[i]));
  }
  return "[" + join(numbers, ", ") + "]";
}

}  // namespace actorfx::detail
