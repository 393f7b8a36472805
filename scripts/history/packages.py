"""The packages whose history is recorded. Adding one takes a line."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Package:
    root: str
    """The name that is imported."""
    since: str
    """The oldest release to read."""
    pip: str = ""
    """The name that is installed, where it differs."""
    patches: bool = False
    """Read every release: this project makes its changes in the third number."""
    live: bool = False
    """Import each release too: its names come from compiled code, or are made at run time."""
    skim: str = ""
    """A pattern for modules of which only the existence and the exports are read."""
    unstubbed_before: str = "0"
    """Earlier releases declare only some of their compiled names, so what their own code mentions counts too."""
    alias_suffix: str = ""
    """An old top-level name with this ending keeps working for as long as the name without it exists."""
    successor: str = ""
    """Another package here, into which its removed names went."""

    @property
    def distribution(self) -> str:
        return self.pip or self.root


_COMMON_MODELS = "auto|bert|roberta|clip|gpt2|llama|mistral|qwen2|qwen2_vl|t5|whisper|bloom|bart"
_COMMON_PIPELINES = (
    r"pipeline_utils|auto_pipeline|stable_diffusion$|stable_diffusion\.(safety_checker|convert_from_ckpt)"
)

PACKAGES = [
    Package("huggingface_hub", "0.1"),
    Package("PIL", "5.0", pip="pillow", live=True),
    Package("numpy", "1.13", live=True, skim=r"numpy\.(distutils|f2py)\."),
    Package("torchvision", "0.2", skim=r"torchvision\.prototype\."),
    Package(
        "torch",
        "1.0",
        unstubbed_before="1.8",
        skim=r"torch\.(testing\._internal|_inductor\.\w+|_dynamo\.\w+|_export\.\w+|_vendor|onnx\._internal\.\w+)\."
        r"|torch\._inductor\.(?!config|utils|codecache|compile_fx|runtime$)|torch\.(_numpy|_refs|_decomp)\.",
    ),
    Package(
        "transformers",
        "2.0",
        alias_suffix="Fast",
        skim=rf"transformers\.models$|transformers\.models\.(?!({_COMMON_MODELS})\b)|.*\.(modeling_(tf|flax)_(?!utils)|convert_|modular_)",
    ),
    Package("diffusers", "0.2", skim=rf"diffusers\.(modular_pipelines\.|pipelines\.(?!{_COMMON_PIPELINES}))"),
    Package("torchaudio", "0.4"),
    Package("accelerate", "0.5"),
    Package("peft", "0.1"),
    Package("trl", "0.4", skim=r"trl\.experimental\.\w+\."),
    Package(
        "timm",
        "0.3",
        patches=True,
        skim=r"timm\.models\.(?!_|layers|helpers|registry|hub|features|factory|fx_|vision_transformer$|resnet$|swin_transformer$|efficientnet)",
    ),
    Package("pytorch_lightning", "0.7", pip="pytorch-lightning"),
    Package("lightning", "1.8", skim=r"lightning\.(app|data|store)\."),
    Package("datasets", "1.0"),
    Package("tokenizers", "0.8"),
    Package("torchtext", "0.4"),
    Package("torchmetrics", "0.3"),
    Package("mmcv", "0.4", successor="mmengine"),
    Package("torch_geometric", "1.3", pip="torch-geometric"),
    Package("typing_extensions", "3.7", pip="typing-extensions"),
    Package("safetensors", "0.2"),
    Package("sentence_transformers", "1.0", pip="sentence-transformers"),
    Package("bitsandbytes", "0.35"),
    Package("mmdet", "2.10", skim=r"mmdet\.models\.\w+\."),
    Package("mmengine", "0.3"),
    Package("librosa", "0.6"),
    Package("albumentations", "0.5"),
    Package("fairseq", "0.6", skim=r"fairseq\.\w+\."),
    Package("moviepy", "1.0"),
    Package("kornia", "0.4", skim=r"kornia\.(?!geometry|utils|filters|color)\w+\."),
    Package("scipy", "1.0", skim=r"scipy\.(.*\.)?_[a-z]"),
    Package("gradio", "3.0", skim=r"gradio\.(themes|cli|_vendor)\."),
    Package("sklearn", "0.19", pip="scikit-learn", skim=r"sklearn\.\w+\."),
    Package("skimage", "0.14", pip="scikit-image", skim=r"skimage\.\w+\."),
    Package("torchdata", "0.3", skim=r"torchdata\.\w+\."),
    Package("gpytorch", "0.3", skim=r"gpytorch\.(?!utils|lazy)\w+\."),
    Package("botorch", "0.2", skim=r"botorch\.\w+\."),
    Package("mmseg", "0.10", pip="mmsegmentation", skim=r"mmseg\.\w+\."),
    Package("gym", "0.10", skim=r"gym\.\w+\.\w+\."),
    Package("einops", "0.2"),
    Package("deepspeed", "0.4", skim=r"deepspeed\.(?!runtime\.utils|utils\.)\w+\."),
    Package("torchao", "0.1", skim=r"torchao\.(prototype|\w+\.\w+)\."),
    Package("monai", "0.4", skim=r"monai\.\w+\.\w+\."),
    Package("speechbrain", "0.5", skim=r"speechbrain\.\w+\."),
    Package("networkx", "2.0", skim=r"networkx\.\w+\."),
    Package("dgl", "0.4", skim=r"dgl\.\w+\."),
]
