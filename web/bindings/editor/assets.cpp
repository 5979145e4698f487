#include "editor/assets.hpp"

#include "actorfx/assets/gltf.hpp"
#include "core/try.hpp"
#include "exporters/export.hpp"
#include "gl/device_state.hpp"

namespace actorfx::web {
namespace {

using detail::Node;
using detail::SceneFiles;

/// Script has turned a plist into JSON by the time that it is read as text.
SceneFiles scene_files(const FileReader& reader, const decltype(GltfReader::decode)& decode) {
  return {.reader = reader,
          .bytes = reader.text,
          .atlas = [read = reader.text](const std::string& path) -> Result<Atlas> {
            ACTORFX_TAKE(const std::string text, read(path));
            return parse_atlas(text, path);
          },
          .decode = decode};
}

template <class T>
Result<T> keep_copy(std::map<std::string, T>& copies, const std::string& path, Result<T> read) {
  if (read) {
    copies[path] = *read;
  }
  return read;
}

template <class T>
Result<T> find_copy(const std::map<std::string, T>& first, const std::map<std::string, T>& second,
                    const std::string& path) {
  for (const auto* copies : {&first, &second}) {
    if (const auto found = copies->find(path); found != copies->end()) {
      return found->second;
    }
  }
  return Error{path, 0, "it is not in the editor", "Drop it in"};
}

/// The images inside a model need not have different names.
std::string decoded_key(std::string_view bytes) { return "\n" + detail::export_digest(bytes); }

void put_animation(const std::string& name, double length) {
  put_text(name);
  put_number(length);
}

}  // namespace

SceneFiles FileRecord::recording() {
  return scene_files({.text =
                          [this](const std::string& path) {
                            return keep_copy(texts_, path, host_files().text(path));
                          },
                      .image =
                          [this](const std::string& path) {
                            return keep_copy(images_, path, host_files().image(path));
                          }},
                     [this](std::string_view bytes, const std::string& name) {
                       return keep_copy(images_, decoded_key(bytes), host_decode(bytes, name));
                     });
}

SceneFiles FileRecord::replaying(const FileRecord& first, const FileRecord& second) {
  const auto image = [&](const std::string& path) {
    return find_copy(first.images_, second.images_, path);
  };
  return scene_files(
      {.text =
           [&](const std::string& path) { return find_copy(first.texts_, second.texts_, path); },
       .image = image},
      [image](std::string_view bytes, const std::string&) { return image(decoded_key(bytes)); });
}

void PreviewContext::clear_canvas(const Color& stored) {
  const detail::GlApi& gl = detail::Access::state(device).context.gl;
  gl.BindFramebuffer(detail::glc::framebuffer, 0);
  gl.ColorMask(1, 1, 1, 1);
  gl.ClearBufferfv(detail::glc::color, 0, Value(stored).numbers.data());
}

Result<Mesh> PreviewContext::shape_mesh(Shape shape) {
  if (!shapes.contains(shape)) {
    Model model = make_shape(shape);
    for (Primitive& primitive : model.primitives) {
      // Not white, on which a flash would not show.
      primitive.surface.color = {0.13F, 0.32F, 0.72F, 1};
      primitive.surface.double_sided = shape == Shape::plane;
    }
    ACTORFX_TAKE(const Mesh mesh, meshes.create_mesh(model));
    shapes[shape] = mesh;
  }
  return shapes[shape];
}

Subject Subject::read(Arguments& in) {
  return {std::string(in.text()), std::string(in.text()), std::string(in.text())};
}

Status SpriteAsset::load() {
  ACTORFX_TAKE(const detail::SpriteLibrary::Look first, look({}));
  ACTORFX_TRY(textures_.picture(first, {}, 0));
  return {};
}

Result<detail::SpriteLibrary::Look> SpriteAsset::look(const Subject& subject) {
  Node actor{.file = std::make_shared<const std::string>()};
  actor.put("sprite", actor.make_string(path_));
  if (grid_) {
    for (const int side : {grid_->width, grid_->height}) {
      actor.entry("grid", Node::Kind::array)
          .items.push_back({.kind = Node::Kind::number, .number = 1.0 * side, .file = actor.file});
    }
  }
  if (!subject.animation.empty()) {
    actor.put("animation", actor.make_string(subject.animation));
  } else if (!subject.frame.empty() && atlas().frames.size() > 1) {
    actor.put("frame", actor.make_string(subject.frame));
  }
  std::vector<Error> warnings;
  // Only the first call reads files.
  ACTORFX_TAKE(const std::size_t index, library_.read_look(actor, files_.recording(), warnings));
  return library_.looks()[index];
}

ACTORFX_EXPORT(preview_context_create) {
  ACTORFX_TAKE(Device device, create_webgl_device(false));
  return put_object(std::make_unique<PreviewContext>(std::move(device)));
}

ACTORFX_EXPORT(preview_context_lost) {
  auto& context = in.object<PreviewContext>();
  context.hdr.reset();
  context.device.context_lost();
  return {};
}

ACTORFX_EXPORT(preview_context_restored) {
  return in.object<PreviewContext>().device.context_restored();
}

ACTORFX_EXPORT(sprite_load) {
  auto& context = in.object<PreviewContext>();
  const std::string path(in.text());
  std::optional<Size> grid;
  in.optional(grid, &Arguments::size);
  auto sprite = std::make_unique<SpriteAsset>(context.device, path, grid);
  ACTORFX_TRY(sprite->load());
  const Atlas& atlas = sprite->atlas();
  put_object(std::move(sprite));
  put_number(static_cast<double>(atlas.frames.size()));
  for (const AtlasFrame& frame : atlas.frames) {
    put_text(frame.name);
    put_number(frame.frame.size.width);
    put_number(frame.frame.size.height);
  }
  for (const AtlasAnimation& animation : atlas.animations) {
    put_animation(animation.name, atlas.length(animation));
  }
  return {};
}

ACTORFX_EXPORT(sprite_destroy) { return in.destroy<SpriteAsset>(); }

ACTORFX_EXPORT(model_load) {
  auto asset = std::make_unique<ModelAsset>(in.object<PreviewContext>().meshes);
  asset->path = in.text();
  const SceneFiles files = asset->files.recording();
  ACTORFX_TAKE(const std::string bytes, files.bytes(asset->path));
  ACTORFX_TAKE(asset->model, parse_gltf(bytes, asset->path, {files.bytes, files.decode}));
  ACTORFX_TAKE(asset->mesh, asset->meshes.create_mesh(asset->model));
  const Model& model = asset->model;
  asset->bounds = model_bounds(model);
  put_object(std::move(asset));
  for (const ModelAnimation& animation : model.animations) {
    put_animation(animation.name, animation.duration);
  }
  return {};
}

ACTORFX_EXPORT(model_destroy) { return in.destroy<ModelAsset>(); }

}  // namespace actorfx::web
