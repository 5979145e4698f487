#include "editor/assets.hpp"

#include <set>

#include "actorfx/assets/gltf.hpp"
#include "assets/inputs.hpp"
#include "core/try.hpp"
#include "exporters/export.hpp"
#include "gl/device_state.hpp"

namespace actorfx::web {
namespace {

using detail::Node;
using detail::SceneFiles;

/// A count, then that many.
std::vector<std::string> read_texts(Arguments& in) {
  std::vector<std::string> texts(in.unsigned_integer());
  for (std::string& text : texts) {
    text = in.text();
  }
  return texts;
}

void put_texts(const std::vector<std::string>& texts) {
  put_number(static_cast<double>(texts.size()));
  for (const std::string& text : texts) {
    put_text(text);
  }
}

void put_load_warnings(const std::vector<Error>& warnings) {
  put_number(static_cast<double>(warnings.size()));
  for (const Error& warning : warnings) {
    put_error(warning);
  }
}

detail::SpriteFiles host_sprite_files() {
  const auto pictures = [](const std::string& path) -> Result<detail::Pictures> {
    ACTORFX_TAKE(Arguments in, ask_host(HostRequest::pictures, path));
    detail::Pictures read{.plays = in.unsigned_integer()};
    for (int left = in.integer(); left > 0; --left) {
      read.durations.push_back(in.number());
      read.frames.push_back(in.image());
    }
    return read;
  };
  const auto xml = [](std::string_view text, const std::string& path) -> Result<detail::DataTree> {
    ACTORFX_TAKE(Arguments in, ask_host(HostRequest::xml, path, text));
    return detail::parse_json(in.text(), path);
  };
  const auto list = [](const std::string& folder) -> Result<std::vector<std::string>> {
    ACTORFX_TAKE(Arguments in, ask_host(HostRequest::list, folder));
    return read_texts(in);
  };
  return {host_files().text, host_files().text, pictures, xml, list};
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
  const auto text = [this](const std::string& path) {
    return keep_copy(texts_, path, host_files().text(path));
  };
  const auto image = [this](const std::string& path) {
    return keep_copy(images_, path, host_files().image(path));
  };
  const auto sprite = [this](const detail::SpriteRequest& request) {
    return keep_copy(sprites_, request.path, open_sprite(request, host_sprite_files()));
  };
  const auto decode = [this](std::string_view bytes, const std::string& name) {
    return keep_copy(images_, decoded_key(bytes), host_decode(bytes, name));
  };
  return {{text, image}, text, sprite, decode};
}

SceneFiles FileRecord::replaying(const FileRecord& first, const FileRecord& second) {
  const auto text = [&](const std::string& path) {
    return find_copy(first.texts_, second.texts_, path);
  };
  const auto image = [&](const std::string& path) {
    return find_copy(first.images_, second.images_, path);
  };
  const auto sprite = [&](const detail::SpriteRequest& request) {
    return find_copy(first.sprites_, second.sprites_, request.path);
  };
  const auto decode = [image](std::string_view bytes, const std::string&) {
    return image(decoded_key(bytes));
  };
  return {{text, image}, text, sprite, decode};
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
    const auto number = [&](int value) {
      return Node{.kind = Node::Kind::number, .number = 1.0 * value, .file = actor.file};
    };
    actor.entry("grid", Node::Kind::array).items = {number(grid_->cell.width),
                                                    number(grid_->cell.height)};
    actor.put("grid_margin", number(grid_->margin));
    actor.put("grid_spacing", number(grid_->spacing));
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
  // State is put back, so that no program is left current when its material goes: a pass that has
  // to restore state would then restore a deleted one.
  ACTORFX_TAKE(Device device, create_webgl_device(true));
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
  std::optional<Grid> grid;
  if (in.flag()) {
    grid = Grid{in.size(), in.integer(), in.integer()};
  }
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
  put_load_warnings(atlas.warnings);
  for (const AtlasAnimation& animation : atlas.animations) {
    put_animation(animation.name, atlas.length(animation));
  }
  return {};
}

ACTORFX_EXPORT(sprite_destroy) { return in.destroy<SpriteAsset>(); }

ACTORFX_EXPORT(model_load) {
  auto asset = std::make_unique<ModelAsset>(in.object<PreviewContext>().meshes);
  asset->path = in.text();
  asset->hidden = read_texts(in);
  const SceneFiles files = asset->files.recording();
  ACTORFX_TAKE(const std::string bytes, files.bytes(asset->path));
  ACTORFX_TAKE(asset->model, parse_gltf(bytes, asset->path, {files.bytes, files.decode}));
  std::set<std::string> parts;
  for (const ModelPart& part : asset->model.parts) {
    parts.insert(part.name);
  }
  ACTORFX_TRY(hide_parts(asset->model, asset->hidden));
  ACTORFX_TAKE(asset->mesh, asset->meshes.create_mesh(asset->model));
  const Model& model = asset->model;
  asset->bounds = model_bounds(model);
  put_object(std::move(asset));
  put_texts({parts.begin(), parts.end()});
  put_load_warnings(model.warnings);
  for (const ModelAnimation& animation : model.animations) {
    put_animation(animation.name, animation.duration);
  }
  return {};
}

ACTORFX_EXPORT(model_destroy) { return in.destroy<ModelAsset>(); }

ACTORFX_EXPORT(inputs_sort) {
  for (const detail::Input& input : sort_inputs(read_texts(in), host_sprite_files())) {
    put_text(input.name);
    put_text(input.path);
    put_texts(input.files);
    put_flag(input.is_model);
  }
  return {};
}

}  // namespace actorfx::web
