//! Presents through `pixels` and our own WGSL pass, which also stretches a smaller world.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use winit::window::Window;

use crate::app::Picture;
use crate::canvas::Frame;

pub struct Gpu {
    pixels: Pixels<'static>,
    pipeline: wgpu::RenderPipeline,
    sampler: wgpu::Sampler,
    /// The frame's and the backdrop's.
    textures: [wgpu::Texture; 2],
    bindings: wgpu::BindGroup,
    /// The first error from the device, which would otherwise be a panic.
    fault: Arc<OnceLock<String>>,
}

pub fn adapter() -> Result<(String, bool), String> {
    let instance = wgpu::Instance::new(&wgpu::InstanceDescriptor::from_env_or_default());
    let adapters =
        instance.enumerate_adapters(wgpu::Backends::all()).into_iter().map(|adapter| adapter.get_info());
    let best =
        adapters.min_by_key(|info| !is_real(info)).ok_or("no Vulkan, Metal, DirectX or OpenGL driver")?;
    Ok((format!("{} ({})", best.name, best.backend), is_real(&best)))
}

fn is_real(info: &wgpu::AdapterInfo) -> bool {
    info.device_type != wgpu::DeviceType::Cpu
}

impl Gpu {
    pub fn open(window: &Arc<Window>) -> Result<Gpu, String> {
        // Its own buffer stays one pixel: frames go to our textures with no copy in between.
        let surface = SurfaceTexture::new(1, 1, window.clone());
        let pixels = PixelsBuilder::new(1, 1, surface).build().map_err(|error| error.to_string())?;
        let device = pixels.device();
        let fault = Arc::new(OnceLock::new());
        let noted = fault.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| drop(noted.set(error.to_string()))));
        let pipeline = pipeline(device, pixels.surface_texture_format());
        let filter = wgpu::FilterMode::Linear;
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: filter,
            min_filter: filter,
            ..Default::default()
        });
        let textures = [(); 2].map(|()| texture(device, extent(&Frame::new(1, 1))));
        let bindings = bindings(device, &pipeline, &textures, &sampler);
        match fault.get() {
            Some(cause) => Err(cause.clone()),
            None => Ok(Gpu { pixels, pipeline, sampler, textures, bindings, fault }),
        }
    }

    pub fn is_real(&self) -> bool {
        is_real(&self.pixels.adapter().get_info())
    }

    pub fn present(&mut self, picture: Picture) -> Result<Duration, String> {
        let started = Instant::now();
        let size = extent(picture.frame);
        if self.textures[0].size() != size {
            self.pixels.resize_surface(size.width, size.height).map_err(|error| error.to_string())?;
        }
        for (index, frame) in [Some(picture.frame), picture.backdrop].into_iter().enumerate() {
            frame.into_iter().for_each(|frame| self.upload(index, frame));
        }
        let work = started.elapsed();
        let drawn = self.pixels.render_with(|encoder, target, _| {
            let ops = wgpu::Operations::default();
            let attachment = wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops,
            };
            let attachments = [Some(attachment)];
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &attachments,
                ..Default::default()
            });
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &self.bindings, &[]);
            pass.draw(0..3, 0..1);
            Ok(())
        });
        match (drawn, self.fault.get()) {
            (_, Some(cause)) => Err(cause.clone()),
            (Ok(()), _) => Ok(work),
            // The window is changing size or hidden. Submitting nothing frees the uploads.
            (Err(pixels::Error::Surface(wgpu::SurfaceError::Outdated | wgpu::SurfaceError::Timeout)), _) => {
                self.pixels.queue().submit([]);
                Ok(work)
            }
            (Err(error), _) => Err(error.to_string()),
        }
    }

    fn upload(&mut self, index: usize, frame: &Frame) {
        let (device, size) = (self.pixels.device(), extent(frame));
        if self.textures[index].size() != size {
            self.textures[index] = texture(device, size);
            self.bindings = bindings(device, &self.pipeline, &self.textures, &self.sampler);
        }
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(4 * size.width),
            rows_per_image: None,
        };
        self.pixels.queue().write_texture(self.textures[index].as_image_copy(), frame.bytes(), layout, size);
    }
}

fn extent(frame: &Frame) -> wgpu::Extent3d {
    wgpu::Extent3d { width: frame.width() as u32, height: frame.height() as u32, depth_or_array_layers: 1 }
}

fn texture(device: &wgpu::Device, size: wgpu::Extent3d) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        // Not sRGB, so that the layers blend as they do on the CPU.
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
    })
}

fn bindings(
    device: &wgpu::Device,
    pipeline: &wgpu::RenderPipeline,
    textures: &[wgpu::Texture; 2],
    sampler: &wgpu::Sampler,
) -> wgpu::BindGroup {
    let [frame, backdrop] = textures.each_ref().map(|texture| texture.create_view(&Default::default()));
    let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[
            entry(0, wgpu::BindingResource::TextureView(&frame)),
            entry(1, wgpu::BindingResource::TextureView(&backdrop)),
            entry(2, wgpu::BindingResource::Sampler(sampler)),
        ],
    })
}

fn pipeline(device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let module = device.create_shader_module(wgpu::include_wgsl!("../../../shaders/present.wgsl"));
    let constants = [("target_is_srgb", f64::from(format.is_srgb()))];
    let options = || wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("present"),
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: Some("corner"),
            compilation_options: options(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: Some("pixel"),
            compilation_options: options(),
            targets: &[Some(format.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview: None,
        cache: None,
    })
}
