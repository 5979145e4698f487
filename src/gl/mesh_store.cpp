#include "gl/mesh_store.hpp"

#include <span>

#include "core/try.hpp"
#include "shader/mesh_shell.hpp"

namespace actorfx::detail {
namespace {

void fill_buffer(GlContext& context, GlEnum target, std::span<const std::byte> bytes) {
  context.gl.BufferData(target, std::ssize(bytes), bytes.data(), glc::static_draw);
  context.count_upload(bytes.size());
}

GlObject make_surface_sampler(GlContext& context, const Surface& surface) {
  constexpr std::array<GlEnum, 3> wraps = {glc::repeat, glc::clamp_to_edge, glc::mirrored_repeat};
  const bool nearest = surface.filter == Filter::nearest;
  GlObject sampler(context, GlObject::Kind::sampler);
  for (const auto& [key, value] :
       {std::pair(glc::texture_mag_filter, nearest ? glc::nearest : glc::linear),
        std::pair(glc::texture_min_filter,
                  nearest ? glc::nearest_mipmap_nearest : glc::linear_mipmap_linear),
        std::pair(glc::texture_wrap_s, wraps[static_cast<std::size_t>(surface.wrap_u)]),
        std::pair(glc::texture_wrap_t, wraps[static_cast<std::size_t>(surface.wrap_v)])}) {
    context.gl.SamplerParameteri(sampler.name(), key, static_cast<int>(value));
  }
  return sampler;
}

void point_at_attributes(const GlApi& gl) {
  GlName location = 0;
  std::size_t offset = 0;
  for (const int width : mesh_attribute_widths) {
    gl.EnableVertexAttribArray(location);
    gl.VertexAttribPointer(location++, width, glc::float32, 0, sizeof(MeshVertex),
                           reinterpret_cast<const void*>(offset));
    offset += sizeof(float) * width;
  }
}

}  // namespace

void StoredMesh::upload(GlContext& context, StateGuard& state) {
  if (!parts_.empty() && parts_.front().vertex_array) {
    return;
  }
  textures_.clear();
  for (const Image& image : images_) {
    constexpr TexelFormat srgb{glc::srgb8_alpha8, glc::rgba, glc::unsigned_byte, 4};
    textures_.push_back(
        make_texture(context, state, {image.width, image.height}, srgb, image.pixels.data()));
    context.gl.GenerateMipmap(glc::texture_2d);
  }
  parts_.clear();
  for (const MeshPartGeometry& part : geometry.parts) {
    using Kind = GlObject::Kind;
    parts_.push_back({{context, Kind::vertex_array},
                      {context, Kind::buffer},
                      {context, Kind::buffer},
                      make_surface_sampler(context, part.surface)});
    state.bind_vertex_array(parts_.back().vertex_array.name());
    state.bind_array_buffer(parts_.back().vertices.name());
    fill_buffer(context, glc::array_buffer, std::as_bytes(std::span(part.vertices)));
    point_at_attributes(context.gl);
    context.gl.BindBuffer(glc::element_array_buffer, parts_.back().indices.name());
    fill_buffer(context, glc::element_array_buffer, std::as_bytes(std::span(part.indices)));
  }
}

void StoredMesh::bind(StateGuard& state, std::size_t part) const {
  state.bind_vertex_array(parts_[part].vertex_array.name());
  const Surface& surface = geometry.parts[part].surface;
  for (const auto& [unit, image] : {std::pair(mesh_image_unit, surface.image),
                                    std::pair(mesh_emission_unit, surface.emission_image)}) {
    if (image >= 0) {
      state.bind_texture(unit, textures_[image].name(), parts_[part].sampler.name());
    }
  }
}

Size StoredMesh::image_size(std::size_t part) const {
  const int image = geometry.parts[part].surface.image;
  return image < 0 ? Size{1, 1} : Size{images_[image].width, images_[image].height};
}

Result<Mesh> MeshStore::add(GlContext& context, const Model& model) {
  ACTORFX_TRY(check_model(model));
  for (const Image& image : model.images) {
    ACTORFX_TRY(check_texture_size(context, {image.width, image.height}, model.name));
  }
  if (unused_.empty()) {
    unused_.push_back(static_cast<std::uint32_t>(slots_.size()));
    slots_.emplace_back();
  }
  const std::uint32_t index = unused_.back();
  unused_.pop_back();
  slots_[index].mesh = std::make_unique<StoredMesh>(model);
  if (!context.lost) {
    StateGuard state = context.guard();
    slots_[index].mesh->upload(context, state);
  }
  return Mesh{index, slots_[index].generation};
}

Status MeshStore::remove(Mesh mesh) {
  if (find(mesh) == nullptr) {
    return stale_mesh_error();
  }
  slots_[mesh.index] = {mesh.generation + 1, nullptr};
  unused_.push_back(mesh.index);
  return {};
}

Error stale_mesh_error() {
  return {"", 0, "the mesh was destroyed, or is not of this renderer",
          "Drop a handle when you destroy it"};
}

}  // namespace actorfx::detail
