#include "shader/compose/shader_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "core/text.hpp"

namespace actorfx::detail {
namespace {

constexpr EmbeddedFile body_files[] = {
#include "body.inc"
};

/// The line that a message blames: Mesa writes "0:12(3):", NVIDIA "0(12) :", the rest "0:12:".
int blamed_line(std::string_view message) {
  const std::size_t at = std::min(message.find("0:"), message.find("0("));
  int line = 0;
  if (at != std::string_view::npos) {
    std::from_chars(message.data() + at + 2, message.data() + message.size(), line);
  }
  return line;
}

/// The first line of a log that reports an error, as warnings may come before it.
std::string_view first_error(std::string_view log) {
  const std::size_t at = std::min(log.find("error"), log.find("ERROR"));
  const std::size_t previous = at == std::string_view::npos ? at : log.rfind('\n', at);
  log.remove_prefix(previous == std::string_view::npos ? 0 : previous + 1);
  return log.substr(0, log.find('\n'));
}

}  // namespace

void ShaderText::add(std::string_view text) {
  text_ += text;
  line_count_ += static_cast<int>(std::count(text.begin(), text.end(), '\n'));
}

void ShaderText::add_line(std::string_view text, const std::string& file, int line) {
  origins_.push_back({line_count_ + 1, file, line});
  add(text);
  add("\n");
}

void ShaderText::add(const ShaderText& other) {
  for (const Origin& origin : other.origins_) {
    origins_.push_back({origin.at + line_count_, origin.file, origin.line});
  }
  add(other.text_);
}

Error ShaderText::blame(std::string_view log) const {
  std::string_view message = first_error(log);
  const int at = blamed_line(message);
  // An unclosed brace or a wrong signature shows only in the library's code that follows it.
  const auto origin = std::find_if(origins_.rbegin(), origins_.rend(),
                                   [at](const Origin& candidate) { return candidate.at <= at; });
  if (origin == origins_.rend()) {
    return {"", 0, "the driver refused a shader: " + std::string(message),
            "Use fewer effects in this material, or update the graphics driver"};
  }
  const std::size_t place_end = message.find(": ", message.find(std::to_string(at)));
  message.remove_prefix(place_end == std::string_view::npos ? 0 : place_end + 2);
  return {origin->file, origin->line, "GLSL: " + std::string(message),
          "Correct the effect; its code keeps to what GLSL ES 1.00 and 3.00 share"};
}

std::string_view body_file(std::string_view name) {
  return body_files[index_of(body_files, name)].text;
}

std::string_view glsl_type(int count) {
  constexpr std::array<std::string_view, 4> types = {"float", "vec2", "vec3", "vec4"};
  return types[count - 1];
}

std::string glsl_literal(const Value& value) {
  std::vector<std::string> numbers;
  for (int i = 0; i < value.count; ++i) {
    const std::string number = format_number(value[i]);
    numbers.push_back(number.find_first_of(".e") == std::string::npos ? number + ".0" : number);
  }
  return value.count == 1 ? numbers[0]
                          : std::string(glsl_type(value.count)) + "(" + join(numbers, ", ") + ")";
}

std::string glsl_gather(std::string_view prefix, std::string_view suffix, int offset, int count) {
  std::vector<std::string> parts;
  for (int at = offset; at < offset + count;) {
    const int taken = std::min(4 - at % 4, offset + count - at);
    parts.push_back(std::string(prefix) + std::to_string(at / 4) + std::string(suffix) + "." +
                    std::string("xyzw").substr(at % 4, taken));
    at += taken;
  }
  return parts.size() == 1 ? parts[0]
                           : std::string(glsl_type(count)) + "(" + join(parts, ", ") + ")";
}

}  // namespace actorfx::detail
