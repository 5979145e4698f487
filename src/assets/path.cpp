#include "assets/path.hpp"

namespace actorfx::detail {

std::string_view file_name(std::string_view path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

std::string_view without_extension(std::string_view path) {
  const std::size_t dot = path.find_last_of("./\\");
  return dot != std::string_view::npos && path[dot] == '.' ? path.substr(0, dot) : path;
}

std::string lower_extension(std::string_view path) {
  std::string extension(path.substr(without_extension(path).size()));
  for (char& letter : extension) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return extension;
}

}  // namespace actorfx::detail
