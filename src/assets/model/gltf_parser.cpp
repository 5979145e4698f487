// The one file that compiles tinygltf. What would make that library throw, read out of bounds or
// overflow the stack is refused before it runs.
#define TINYGLTF_IMPLEMENTATION
#include <algorithm>
#include <charconv>
#include <cstring>
#include <fstream>  // tinygltf needs it and leaves it out under TINYGLTF_NO_FS.
#include <nlohmann/json.hpp>
#include <optional>

#include "assets/data_tree.hpp"
#include "assets/model/gltf_document.hpp"
#include "assets/model/gltf_files.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

/// What is read, or does not change a matt surface under our own light.
bool is_known_extension(std::string_view name) {
  constexpr std::array<std::string_view, 8> names = {
      "KHR_texture_transform",   "KHR_mesh_quantization", "EXT_texture_webp",
      "EXT_mesh_gpu_instancing", "KHR_node_visibility",   "KHR_animation_pointer",
      "KHR_lights_punctual",     "KHR_xmp_json_ld"};
  return name.starts_with("KHR_materials_") || name.starts_with("EXT_lights_") ||
         std::find(names.begin(), names.end(), name) != names.end();
}

std::string cure_for_extension(std::string_view name) {
  if (name == "KHR_draco_mesh_compression") {
    return "Import it into Blender, and export it with Compression unticked";
  }
  return "Export it without that extension, and with no compression of meshes or textures";
}

std::uint64_t word_at(std::string_view bytes, std::size_t at) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes.data() + at, sizeof word);
  return word;
}

/// The JSON chunk of a GLB file whose chunks all lie within it.
Result<std::string_view> glb_json(std::string_view bytes, const GltfDocument& document) {
  if (bytes.size() < 20 || word_at(bytes, 8) > bytes.size()) {
    return document.error("the file is cut short");
  }
  if (word_at(bytes, 4) != 2) {
    return document.error("it is not glTF 2.0");
  }
  const std::uint64_t size = word_at(bytes, 8);
  const std::uint64_t json_end = 20 + word_at(bytes, 12);
  if (json_end != size && (json_end + 8 > size || json_end + 8 + word_at(bytes, json_end) > size)) {
    return document.error("a chunk runs past the end of the file");
  }
  return bytes.substr(20, word_at(bytes, 12));
}

struct BufferFile {
  std::string uri;
  std::size_t size = 0;
};

bool repeats_key(const DataTree& table, std::string_view key) {
  return std::count_if(table.items.begin(), table.items.end(),
                       [key](const DataTree& item) { return item.name == key; }) > 1;
}

/// Checks the version and the extensions, and lists the buffers.
Result<std::vector<BufferFile>> survey_gltf(std::string_view text, const GltfDocument& document) {
  const auto root = parse_json(text, "", max_model_bytes);
  if (!root) {
    Error error = document.error(root.error().cause);
    error.line = root.error().line;
    return error;
  }
  if (!(*root)["asset"]["version"].text.starts_with("2.")) {
    return document.error("it is not glTF 2.0");
  }
  for (const DataTree& required : (*root)["extensionsRequired"].items) {
    if (!is_known_extension(required.text)) {
      Error error = document.error("it needs the extension " + quote(required.text) +
                                   ", which is not supported");
      error.cure = cure_for_extension(required.text);
      return error;
    }
  }
  // Of a repeated key, this tree gives the first value and tinygltf takes the last.
  if (repeats_key(*root, "buffers")) {
    return document.error("it lists its buffers twice");
  }
  std::vector<BufferFile> buffers;
  for (const DataTree& buffer : (*root)["buffers"].items) {
    const double size = buffer["byteLength"].number;
    if (size < 1 || size > max_model_bytes || repeats_key(buffer, "byteLength")) {
      return document.error("buffer " + std::to_string(buffers.size()) +
                            " needs one byteLength, from 1 byte to 512 MiB");
    }
    buffers.push_back({buffer["uri"].text, static_cast<std::size_t>(size)});
  }
  return buffers;
}

/// Newer versions of tinygltf insist on this callback. The reader has limits of its own.
template <class Callbacks>
void allow_any_size(Callbacks& files) {
  if constexpr (requires { files.GetFileSizeInBytes; }) {
    files.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string&, void*) {
      *size = 0;
      return true;
    };
  }
}

/// Answers tinygltf's request for the next buffer. The path comes from the file's own URI, because
/// tinygltf reads a plus sign as a space.
struct BufferSource {
  GltfDocument& document;
  std::string_view name;
  const GltfReader& reader;
  std::vector<BufferFile> buffers;
  std::optional<Error> failure;

  Status fetch(std::vector<unsigned char>& out) {
    const BufferFile& buffer = buffers[document.file.buffers.size()];
    if (!reader.file || buffer.uri.empty()) {
      return document.error("the buffer " + quote(buffer.uri) + " is not inside it");
    }
    ACTORFX_TRY(document.reserve(buffer.size));
    const std::string path = gltf_uri_path(name, buffer.uri);
    ACTORFX_TAKE(const std::string bytes, reader.file(path));
    if (bytes.size() < buffer.size) {
      return document.error(quote(path) + " has " + std::to_string(bytes.size()) + " of its " +
                            std::to_string(buffer.size) + " bytes");
    }
    out.assign(bytes.data(), bytes.data() + buffer.size);
    return {};
  }

  tinygltf::FsCallbacks callbacks() {
    tinygltf::FsCallbacks files{};
    files.FileExists = [](const std::string&, void*) { return true; };
    files.ExpandFilePath = [](const std::string& path, void*) { return path; };
    files.ReadWholeFile = [](std::vector<unsigned char>* out, std::string*, const std::string&,
                             void* self) {
      auto& source = *static_cast<BufferSource*>(self);
      const Status status = source.fetch(*out);
      if (!status) {
        source.failure = status.error();
      }
      return static_cast<bool>(status);
    };
    files.WriteWholeFile = [](std::string*, const std::string&, const std::vector<unsigned char>&,
                              void*) { return false; };
    allow_any_size(files);
    files.user_data = this;
    return files;
  }
};

/// Keeps a data URI's bytes undecoded. Those of a buffer view have not been checked yet.
bool keep_image_bytes(tinygltf::Image* image, int /*index*/, std::string* /*error*/,
                      std::string* /*warning*/, int /*width*/, int /*height*/,
                      const unsigned char* bytes, int size, void* /*user*/) {
  if (image->bufferView == -1) {
    image->image.assign(bytes, bytes + size);
  }
  return true;
}

/// The first line of tinygltf's log that tells of a fault, as a cause. Empty if there is none.
std::string first_complaint(std::string_view log) {
  while (!log.empty()) {
    std::string_view line = log.substr(0, log.find('\n'));
    log.remove_prefix(std::min(line.size() + 1, log.size()));
    // The format lets a skin leave these out.
    if (!line.empty() && !line.starts_with("'inverseBindMatrices' property is missing")) {
      return "it is not valid glTF: " + quote(line.substr(0, line.find_last_not_of(". ") + 1));
    }
  }
  return {};
}

}  // namespace

std::string gltf_uri_path(std::string_view model, std::string_view uri) {
  std::string path;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char byte = 0;
    const char* digits = uri.data() + i + 1;
    const bool escaped = uri[i] == '%' && i + 2 < uri.size() &&
                         std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    path += escaped ? static_cast<char>(byte) : uri[i];
    i += escaped ? 2 : 0;
  }
  return sibling_path(model, path);
}

std::vector<std::string> gltf_files(std::string_view bytes, std::string_view name) {
  const auto text = bytes.starts_with("glTF") ? glb_json(bytes, GltfDocument()) : bytes;
  const auto root = text ? parse_json(*text, name, max_model_bytes) : text.error();
  std::vector<std::string> paths;
  if (!root) {
    return paths;
  }
  for (const char* list : {"buffers", "images"}) {
    for (const DataTree& item : (*root)[list].items) {
      if (const std::string& uri = item["uri"].text; !uri.empty() && !uri.starts_with("data:")) {
        paths.push_back(gltf_uri_path(name, uri));
      }
    }
  }
  return paths;
}

Result<GltfDocument> GltfDocument::parse(std::string_view bytes, std::string_view name,
                                         const GltfReader& reader) {
  GltfDocument document;
  document.name_ = name;
  if (bytes.size() > max_model_bytes) {
    return Error{document.name_, 0, "the model is larger than 512 MiB", "Simplify or split it"};
  }
  const bool binary = bytes.starts_with("glTF");
  ACTORFX_TAKE(const std::string_view text, binary ? glb_json(bytes, document) : bytes);
  BufferSource source{document, name, reader};
  ACTORFX_TAKE(source.buffers, survey_gltf(text, document));

  tinygltf::TinyGLTF parser;
  parser.SetFsCallbacks(source.callbacks());
  parser.SetImageLoader(keep_image_bytes, nullptr);
  std::string log;
  std::string warnings;
  const auto size = static_cast<unsigned>(bytes.size());
  const bool parsed =
      binary
          ? parser.LoadBinaryFromMemory(&document.file, &log, &warnings,
                                        reinterpret_cast<const unsigned char*>(bytes.data()), size)
          : parser.LoadASCIIFromString(&document.file, &log, &warnings, bytes.data(), size, "");
  if (source.failure) {
    return *source.failure;
  }
  // It leaves a broken primitive out, and says so only in the log.
  if (!parsed || log.find("'attributes'") != std::string::npos) {
    const std::string complaint = first_complaint(log);
    return document.error(complaint.empty() ? "it is not valid glTF" : complaint);
  }
  return document;
}

}  // namespace actorfx::detail
