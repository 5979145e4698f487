#include <algorithm>
#include <cstring>
#include <limits>
#include <type_traits>

#include "assets/model/gltf_document.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

template <class Stored>
double read_component(const char* bytes, bool normalized) {
  Stored stored{};
  std::memcpy(&stored, bytes, sizeof stored);
  const auto number = static_cast<double>(stored);
  return normalized && std::is_integral_v<Stored>
             ? std::max(number / std::numeric_limits<Stored>::max(), -1.0)
             : number;
}

using ComponentReader = double (*)(const char*, bool);

ComponentReader component_reader(int type) {
  switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return read_component<std::int8_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return read_component<std::uint8_t>;
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return read_component<std::int16_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return read_component<std::uint16_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return read_component<std::uint32_t>;
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return read_component<float>;
    default:
      return nullptr;
  }
}

}  // namespace

/// Elements in a buffer view.
struct GltfDocument::Run {
  int view = -1;
  std::size_t offset = 0;
  int type = 0;
  bool normalized = false;
  std::size_t count = 0;
  std::size_t width = 1;
};

std::array<float, 4> GltfNumbers::element(std::size_t index, float missing) const {
  std::array<float, 4> out{missing, missing, missing, missing};
  for (std::size_t i = 0; i < std::min<std::size_t>(width, 4); ++i) {
    out[i] = static_cast<float>(numbers[index * width + i]);
  }
  return out;
}

Error GltfDocument::error(std::string cause) const {
  return {name_, 0, std::move(cause), "Export the model again as glTF 2.0"};
}

Status GltfDocument::reserve(std::uint64_t bytes) {
  reserved_ += bytes;
  if (reserved_ > std::uint64_t{4} * max_model_bytes) {
    return Error{name_, 0, "the model unpacks to more than 2 GiB", "Simplify or split it"};
  }
  return {};
}

Result<std::string_view> GltfDocument::view_bytes(int view) const {
  ACTORFX_TRY(expect(file.bufferViews, view, "buffer view"));
  const tinygltf::BufferView& range = file.bufferViews[view];
  ACTORFX_TRY(expect(file.buffers, range.buffer, "buffer"));
  const auto& data = file.buffers[range.buffer].data;
  if (range.byteOffset > data.size() || range.byteLength > data.size() - range.byteOffset) {
    return error("buffer view " + std::to_string(view) + " runs past the end of its buffer");
  }
  return std::string_view(reinterpret_cast<const char*>(data.data()) + range.byteOffset,
                          range.byteLength);
}

Result<std::vector<double>> GltfDocument::read_run(const Run& run, const std::string& use) const {
  const ComponentReader component = component_reader(run.type);
  if (component == nullptr) {
    return error(use + " has the unknown component type " + std::to_string(run.type));
  }
  ACTORFX_TAKE(std::string_view bytes, view_bytes(run.view));
  bytes.remove_prefix(std::min(run.offset, bytes.size()));
  const auto size = static_cast<std::size_t>(tinygltf::GetComponentSizeInBytes(run.type));
  const std::size_t element = size * run.width;
  const std::size_t stride = std::max(file.bufferViews[run.view].byteStride, element);
  if (bytes.size() < element || run.count - 1 > (bytes.size() - element) / stride) {
    return error(use + " runs past the end of buffer view " + std::to_string(run.view));
  }
  std::vector<double> numbers(run.count * run.width);
  for (std::size_t i = 0; i < run.count; ++i) {
    for (std::size_t part = 0; part < run.width; ++part) {
      numbers[i * run.width + part] =
          component(bytes.data() + i * stride + part * size, run.normalized);
    }
  }
  return numbers;
}

Status GltfDocument::apply_sparse(const tinygltf::Accessor& accessor, const std::string& use,
                                  GltfNumbers& out) const {
  const auto& sparse = accessor.sparse;
  const auto count = static_cast<std::size_t>(sparse.count);
  ACTORFX_TAKE(const auto indices, read_run({sparse.indices.bufferView,
                                             static_cast<std::size_t>(sparse.indices.byteOffset),
                                             sparse.indices.componentType, false, count, 1},
                                            use));
  ACTORFX_TAKE(
      const auto values,
      read_run({sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset),
                accessor.componentType, accessor.normalized, count, out.width},
               use));
  for (std::size_t i = 0; i < count; ++i) {
    const bool within = indices[i] >= 0 && indices[i] < static_cast<double>(out.count);
    if (!within) {
      return error(use + " has a sparse index past its " + std::to_string(out.count) + " elements");
    }
    std::copy_n(&values[i * out.width], out.width,
                &out.numbers[static_cast<std::size_t>(indices[i]) * out.width]);
  }
  return {};
}

Result<GltfNumbers> GltfDocument::read(int accessor, const std::string& use, std::size_t narrowest,
                                       std::size_t widest) {
  ACTORFX_TRY(expect(file.accessors, accessor, "accessor"));
  const tinygltf::Accessor& source = file.accessors[accessor];
  const std::string what = "accessor " + std::to_string(accessor) + " (" + use + ")";
  GltfNumbers out{source.count,
                  static_cast<std::size_t>(tinygltf::GetNumComponentsInType(source.type))};
  if (out.width < narrowest || out.width > widest) {
    return error(what + " has " + std::to_string(out.width) + " numbers in an element, not " +
                 std::to_string(widest));
  }
  // Zeros take no room in the file, so nothing else bounds their count.
  constexpr std::size_t most_zeros = std::size_t{1} << 22U;
  const bool zeros = source.bufferView == -1;
  if (out.count == 0 || out.count > (zeros ? most_zeros / out.width : max_model_bytes)) {
    return error(what + " has a count of " + std::to_string(out.count));
  }
  if (zeros) {
    out.numbers.resize(out.count * out.width);
  } else {
    ACTORFX_TAKE(out.numbers, read_run({source.bufferView, source.byteOffset, source.componentType,
                                        source.normalized, out.count, out.width},
                                       what));
  }
  ACTORFX_TRY(
      reserve(std::uint64_t{4} * sizeof(float) * std::max(out.count, out.numbers.size() / 4)));
  if (source.sparse.isSparse) {
    ACTORFX_TRY(apply_sparse(source, what, out));
  }
  return out;
}

Result<Image> GltfDocument::read_image(int image, const GltfReader& reader) {
  ACTORFX_TRY(expect(file.images, image, "image"));
  const tinygltf::Image& source = file.images[image];
  std::string name = name_ + ", image " + std::to_string(image);
  std::string bytes(source.image.begin(), source.image.end());
  if (source.bufferView != -1) {
    ACTORFX_TAKE(bytes, view_bytes(source.bufferView));
  } else if (source.uri.starts_with("data:")) {
    // Of a type that tinygltf does not know, such as WebP.
    const std::size_t payload = std::min(source.uri.find(';'), source.uri.size());
    std::vector<unsigned char> data;
    std::string type;
    tinygltf::DecodeDataURI(&data, type, "data:image/png" + source.uri.substr(payload), 0, false);
    bytes.assign(data.begin(), data.end());
  } else if (!source.uri.empty() && reader.file) {
    name = gltf_uri_path(name_, source.uri);
    ACTORFX_TAKE(bytes, reader.file(name));
  } else if (bytes.empty()) {
    return error("the image " + quote(source.uri) + " is not inside it");
  }
  if (!reader.decode) {
    return Error{name_, 0, "the model has an image, but GltfReader has no decode",
                 "Pass an image decoder, or use load_model"};
  }
  ACTORFX_TAKE(Image decoded, reader.decode(bytes, name));
  ACTORFX_TRY(reserve(decoded.pixels.size()));
  return decoded;
}

}  // namespace actorfx::detail
