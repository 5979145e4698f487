#include "assets/path.hpp"

#include <algorithm>
#include <initializer_list>

namespace actorfx::detail {
namespace {

bool has_extension(std::string_view path, std::initializer_list<std::string_view> extensions) {
  return std::find(extensions.begin(), extensions.end(), lower_extension(path)) != extensions.end();
}

}  // namespace

std::string_view file_name(std::string_view path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

std::string_view without_extension(std::string_view path) {
  const std::size_t dot = path.find_last_of("./\\");
  return dot != std::string_view::npos && path[dot] == '.' ? path.substr(0, dot) : path;
}

std::string lower_extension(std::string_view path) {
  return lower_case(path.substr(without_extension(path).size()));
}

std::string_view folder_of(std::string_view path) {
  return path.substr(0, path.size() - file_name(path).size());
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return lower;
}

bool is_descriptor(std::string_view path) {
  // Unity imports an atlas of Spine only as ".atlas.txt".
  return has_extension(path, {".json", ".plist", ".xml", ".atlas", ".pack", ".txt"});
}

bool is_image(std::string_view path) {
  return has_extension(path, {".png", ".apng", ".jpg", ".jpeg", ".webp", ".gif"});
}

bool is_model(std::string_view path) { return has_extension(path, {".gltf", ".glb"}); }

}  // namespace actorfx::detail
