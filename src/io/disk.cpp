#include "io/disk.hpp"

#include <algorithm>

#include "actorfx/assets/gltf.hpp"
#include "actorfx/io/load.hpp"
#include "assets/path.hpp"
#include "core/limits.hpp"
#include "core/try.hpp"
#include "io/decode.hpp"
#include "io/file_system.hpp"
#include "io/xml.hpp"

namespace actorfx {
namespace detail {
namespace {

Error unreadable(const std::string& path, std::error_code code) {
  if (code == std::errc::no_such_file_or_directory) {
    return {path, 0, "there is no such file", "Check the path and its upper and lower case"};
  }
  return {path, 0, "it cannot be read: " + code.message(), "Check the path and its permissions"};
}

}  // namespace

Result<std::string> Disk::read(const std::string& path, std::size_t limit) {
  FileInfo info;
  if (const std::error_code code = file_info(path, info)) {
    return unreadable(path, code);
  }
  if (!info.regular) {
    return Error{path, 0, "it is a folder, a pipe or a device", "Name a file"};
  }
  if (info.size > limit) {
    return Error{path, 0, "it is larger than the limit of " + std::to_string(limit >> 20U) + " MiB",
                 "Check that this is the right file, or split it"};
  }
  std::string content(static_cast<std::size_t>(info.size), '\0');
  if (const std::error_code code = read_file(path, content)) {
    return unreadable(path, code);
  }
  paths_.insert(path);
  digest_.add_bytes(file_name(path));
  digest_.add_bytes(content);
  return content;
}

Result<std::string> Disk::text(const std::string& path) { return read(path, max_text_bytes); }

Result<std::string> Disk::bytes(const std::string& path) { return read(path, max_model_bytes); }

Result<Image> Disk::image(const std::string& path) {
  ACTORFX_TAKE(const std::string content, bytes(path));
  return decode_image(content, path);
}

Result<LoadedAtlas> Disk::sprite(const SpriteRequest& request) {
  return open_sprite(request, sprite_files());
}

Result<std::vector<std::string>> Disk::list(const std::string& folder) {
  std::vector<std::string> names;
  if (const std::error_code code = list_folder(folder.empty() ? "." : folder, names)) {
    return unreadable(folder, code);
  }
  std::sort(names.begin(), names.end());
  return names;
}

Result<Model> Disk::model(const std::string& path) {
  ACTORFX_TAKE(const std::string content, bytes(path));
  return parse_gltf(
      content, path,
      {.file = [this](const std::string& name) { return bytes(name); }, .decode = decode_image});
}

Result<Material> Disk::material(const std::string& path) {
  ACTORFX_TAKE(const std::string content, text(path));
  return parse_material(content, path, reader());
}

FileReader Disk::reader() {
  return {.text = [this](const std::string& path) { return text(path); },
          .image = [this](const std::string& path) { return image(path); }};
}

SpriteFiles Disk::sprite_files() {
  return {.text = [this](const std::string& path) { return text(path); },
          .bytes = [this](const std::string& path) { return bytes(path); },
          .pictures = [this](const std::string& path) -> Result<Pictures> {
            ACTORFX_TAKE(const std::string content, bytes(path));
            return decode_pictures(content, path);
          },
          .xml = parse_xml,
          .list = list};
}

bool Disk::has_read(const std::string& path) const {
  return std::any_of(paths_.begin(), paths_.end(),
                     [&path](const std::string& input) { return is_same_file(input, path); });
}

}  // namespace detail

Result<Material> load_material(const std::string& path) { return detail::Disk().material(path); }

Result<Image> load_image(const std::string& path) { return detail::Disk().image(path); }

Result<Model> load_model(const std::string& path) { return detail::Disk().model(path); }

Result<LoadedAtlas> load_atlas(const std::string& path) { return detail::Disk().sprite({path}); }

Result<LoadedAtlas> load_grid(const std::string& path, const Grid& grid) {
  return detail::Disk().sprite({path, grid});
}

}  // namespace actorfx
