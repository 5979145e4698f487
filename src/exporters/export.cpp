#include "exporters/export.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "core/text.hpp"

namespace actorfx::detail {
namespace {

constexpr std::size_t digest_length = 16;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Version control and editors change line ends and add a byte order mark; neither is an edit.
std::string without_encoding_marks(std::string text) {
  std::erase(text, '\r');
  return text.starts_with(byte_order_mark) ? text.substr(byte_order_mark.size()) : text;
}

/// An image counts by its pixels, since the command line and a browser encode them differently.
std::string checksum(const ExportContent& content) {
  if (const auto* image = std::get_if<Image>(&content)) {
    return export_digest(std::to_string(image->width) + ":" +
                         std::string(image->pixels.begin(), image->pixels.end()));
  }
  return export_digest(without_encoding_marks(std::get<std::string>(content)));
}

/// Adds a record's lines, each a checksum, a space and a name, to `checksums` by name.
void read_record(const std::string& record, std::map<std::string, std::string>& checksums) {
  const std::string text = without_encoding_marks(record);
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(text.find('\n', at), text.size());
    const std::string line = text.substr(at, end - at);
    if (line.size() > digest_length && line[digest_length] == ' ') {
      checksums[line.substr(digest_length + 1)] = line.substr(0, digest_length);
    }
    at = end + 1;
  }
}

}  // namespace

void Export::seal(std::string record_name) {
  const auto previous = std::find_if(files.rbegin(), files.rend(), [](const ExportFile& file) {
    return file.role == ExportFile::Role::record;
  });
  std::string text = "# What actorfx exported here, so that it never overwrites your edits.\n";
  for (auto file = previous.base(); file != files.end(); ++file) {
    text += checksum(file->content) + " " + file->name + "\n";
  }
  files.push_back({std::move(record_name), std::move(text), ExportFile::Role::record});
}

Result<UpdatePlan> plan_update(const Export& exported, const ExistingFile& existing, bool force) {
  std::map<std::string, std::string> recorded;
  for (const ExportFile& file : exported.files) {
    if (file.role == ExportFile::Role::record) {
      if (const auto record = existing(file)) {
        read_record(std::get<std::string>(*record), recorded);
      }
    }
  }

  UpdatePlan plan;
  std::vector<std::string> conflicts;
  for (const ExportFile& file : exported.files) {
    const auto found = existing(file);
    const std::string now = found ? checksum(*found) : "";
    const std::string next = checksum(file.content);
    const std::string& last = recorded[file.name];
    if (now == next) {
      continue;
    }
    const bool is_ours = now == last || file.role == ExportFile::Role::record;
    const bool is_sidecar = file.role == ExportFile::Role::sidecar && !last.empty();
    if (!found || force || is_ours || (is_sidecar && next != last)) {
      plan.write.push_back(&file);
    } else if (next != last) {
      conflicts.push_back(file.name);
    } else if (!is_sidecar) {
      plan.kept.push_back(&file);
    }
  }
  if (!conflicts.empty()) {
    return Error{join(conflicts, ", "), 0,
                 "edited since the last export, or not made by one, so nothing was written",
                 "Move your changes into the material, then pass --force to overwrite"};
  }
  return plan;
}

std::string instance_names(const MaterialData& material, InstanceSet instances) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < material.instances.size(); ++i) {
    if ((instances >> i & 1U) != 0) {
      names.push_back(quote(material.instances[i].name));
    }
  }
  return join(names, ", ");
}

std::vector<Error> warn_of_pieces(const MaterialData& material, const Traits& traits) {
  if (traits.has_pieces == 0) {
    return {};
  }
  return {{material.name, 0,
           "the pieces of " + instance_names(material, traits.has_pieces) +
               " are left out, as an exported shader draws only the actor itself",
           "To keep them, bake the effect into a sheet with actorfx render"}};
}

std::string export_stem(std::string_view material_name) {
  std::string stem(material_name.substr(material_name.find_last_of("/\\") + 1));
  for (const std::string_view ending : {".toml", ".fx"}) {
    const auto same = [](char lower, char letter) {
      return lower == std::tolower(static_cast<unsigned char>(letter));
    };
    if (stem.size() >= ending.size() &&
        std::equal(ending.rbegin(), ending.rend(), stem.rbegin(), same)) {
      stem.resize(stem.size() - ending.size());
    }
  }
  for (char& letter : stem) {
    const auto code = static_cast<unsigned char>(letter);
    if (code < 0x80 && std::isalnum(code) == 0 && letter != '_') {
      letter = '-';
    }
  }
  return stem.empty() ? "material" : stem;
}

Image export_image(const TextureData& texture) {
  Image image{texture.width, texture.height, {}};
  image.pixels.reserve(texture.pixels.size() * 4 / texture.channels);
  for (std::size_t at = 0; at < texture.pixels.size(); at += texture.channels) {
    const bool is_noise = texture.channels == 1;
    const int alpha = is_noise ? 255 : texture.pixels[at + 3];
    for (int channel = 0; channel < 3; ++channel) {
      const int value = texture.pixels[at + (is_noise ? 0 : channel)];
      image.pixels.push_back(static_cast<std::uint8_t>((value * alpha + 127) / 255));
    }
    image.pixels.push_back(static_cast<std::uint8_t>(alpha));
  }
  return image;
}

std::string export_digest(std::string_view bytes) {
  // FNV-1a, then a finaliser, so that names which differ in one letter differ in every digit.
  std::uint64_t hash = Name(bytes).id();
  hash = (hash ^ (hash >> 33U)) * 0xff51afd7ed558ccdU;
  hash ^= hash >> 33U;
  std::string digits(digest_length, '0');
  for (char& digit : digits) {
    digit = "0123456789abcdef"[hash >> 60U];
    hash <<= 4U;
  }
  return digits;
}

}  // namespace actorfx::detail
