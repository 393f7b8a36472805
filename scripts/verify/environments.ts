/** A pinned set of packages in which the examples run. */
export interface Environment {
  name: string;
  /** uv installs from PyPI, micromamba from conda-forge, which still has the Pythons that old releases need. */
  installer: 'uv' | 'micromamba';
  build: 'cpu' | 'cuda';
  /** It runs only the scripts that no environment before it can. */
  lastResort?: true;
  /** Versions by pip name, and `python`. A script's marks can ask only for what is listed here. */
  packages: Record<string, string>;
}

const pins = (list: string): Record<string, string> =>
  Object.fromEntries(
    list
      .trim()
      .split(/\s+/)
      .map((pin) => pin.split('==')),
  );

/** Newest first, and last resorts after those. Changing a pin makes a new environment, and every script runs there again. */
export const ENVIRONMENTS: Environment[] = [
  {
    name: 'current',
    installer: 'uv',
    build: 'cuda',
    // torch pins its own CUDA libraries and Triton.
    packages: pins(`
      python==3.11
      accelerate==1.16.0 aiohappyeyeballs==2.7.1 aiohttp==3.14.5 aiosignal==1.4.0 annotated-doc==0.0.7
      annotated-types==0.8.0 anyio==4.16.0 attrs==26.1.0 bitsandbytes==0.50.2 certifi==2026.10.19.post1 cffi==2.1.1
      charset-normalizer==3.5.3 click==8.5.1 datasets==5.2.0 diffusers==0.43.0 dill==0.4.1 einops==0.8.2
      filelock==4.7.0 frozenlist==1.8.0 fsspec==2026.9.0 h11==0.16.0 hf-xet==1.8.2 httpcore2==2.18.2 httpx2==2.18.2
      huggingface-hub==2.8.0 idna==3.22 importlib-metadata==10.2.0 jinja2==3.1.6 kernels==0.19.3 lazy-importer==0.1.0
      lightning==2.6.6 lightning-utilities==0.15.3 markdown-it-py==4.4.0 markupsafe==3.0.4 mdurl==0.1.2
      ml-dtypes==0.7.0 mpmath==1.3.0 multidict==7.3.0 multiprocess==0.70.19 networkx==3.6.1 ninja==1.13.2
      numpy==2.4.6 onnx==1.24.0 onnx-ir==1.2.0 onnxscript==0.7.2 opencv-python-headless==5.1.0.95 packaging==26.4
      pandas==3.1.2 peft==0.22.0 pillow==13.0.0 propcache==0.5.4 protobuf==7.37.1 psutil==7.2.2 pyarrow==27.0.0
      pycparser==3.12 pydantic==2.14.4 pydantic-core==2.50.5 pygments==2.21.1 pyparsing==3.3.4 python-dateutil==4.0.0
      pytorch-lightning==2.6.6 pyyaml==6.0.5 regex==2026.12.23 requests==2.34.2 rich==15.0.0 safetensors==0.8.0
      sentencepiece==0.2.3 setuptools==84.2.1 shellingham==1.5.4 soundfile==0.14.0 sympy==1.14.0 timm==1.0.32
      tokenizers==0.23.3 tomlkit==0.15.3 torch==2.16.0 torch-geometric==2.8.1 torchaudio==2.11.1 torchmetrics==1.9.0
      torchvision==0.29.2 tqdm==4.70.2 transformers==5.27.1 trl==1.20.0 truststore==0.10.5 typer==0.29.5
      typing-extensions==4.16.0 typing-inspection==0.4.5 tzdata==2026.6 urllib3==2.8.1 xxhash==4.1.0 yarl==1.25.1
      zipp==4.1.2
    `),
  },
  {
    name: 'cpu',
    installer: 'micromamba',
    build: 'cpu',
    // PyG needs TorchScript to be imported, and the current PyTorch has none.
    packages: pins('python==3.12 torch==2.13.0 torchvision==0.28.0 numpy==2.5.4 pillow==12.3.0 torch-geometric==2.7.0'),
  },
  {
    name: '2.4',
    installer: 'micromamba',
    build: 'cpu',
    packages: pins(`
      python==3.11 torch==2.4.1 torchvision==0.19.1 numpy==1.26.4 pillow==12.3.0 transformers==4.44.2
      tokenizers==0.19.1 accelerate==1.13.0 safetensors==0.8.0 huggingface-hub==0.36.0
    `),
  },
  {
    name: '1.13',
    installer: 'micromamba',
    build: 'cpu',
    packages: pins('python==3.10 torch==1.13.1 torchvision==0.14.1 numpy==1.26.4 pillow==10.0.1'),
  },
  {
    name: '1.1',
    installer: 'micromamba',
    build: 'cpu',
    packages: pins('python==3.7 torch==1.1.0 numpy==1.21.6'),
  },
  {
    name: 'wide',
    installer: 'uv',
    build: 'cuda',
    lastResort: true,
    // Many of these need TorchScript or transformers 4, and so cannot join the current environment.
    packages: pins(`
      python==3.11
      absl-py==2.5.1 accelerate==1.16.0 addict==2.4.0 aiofiles==24.1.0 aiohappyeyeballs==2.7.1 aiohttp==3.14.5
      aiosignal==1.4.0 albucore==0.0.24 albumentations==2.0.8 alembic==1.20.1 annotated-doc==0.0.7
      annotated-types==0.8.0 antlr4-python3-runtime==4.9.3 anyio==4.16.0 attrs==26.1.0 audioread==3.1.0 av==18.1.1
      blis==1.3.4 botorch==0.18.1 brotli==1.2.1 captum==0.9.0 catalogue==2.0.10 certifi==2026.10.19.post1 cffi==2.1.1
      charset-normalizer==3.5.3 click==8.5.1 cloudpathlib==0.26.0 cloudpickle==3.1.3 colorlog==6.12.0 confection==1.3.4
      contourpy==1.3.3 cycler==0.12.1 cymem==2.0.16 datasets==4.8.5 decorator==5.3.2 defusedxml==0.7.1 diffusers==0.36.0
      dill==0.4.1 einops==0.8.2 evaluate==0.4.6 faiss-cpu==1.16.1 farama-notifications==0.0.6 fastapi==0.163.2
      ffmpy==1.0.0 filelock==4.7.0 flatbuffers==26.12.11 fonttools==4.69.1 frozenlist==1.8.0 fsspec==2026.2.0
      gguf==0.19.0 gpytorch==1.15.2 gradio==5.50.0 gradio-client==1.14.0 groovy==0.1.2 grpcio==1.86.1 gymnasium==1.4.0
      h11==0.16.0 h5py==3.16.0 hf-xet==1.8.2 httpcore==1.0.9 httpcore2==2.18.2 httpx==0.29.0 httpx2==2.18.2
      huggingface-hub==0.36.2 hydra-core==1.3.8 idna==3.22 imageio==2.39.0 importlib-metadata==10.2.0 jinja2==3.1.6
      joblib==1.6.0 kiwisolver==1.5.1 kornia==0.9.2 kornia-rs==0.2.0 lazy-importer==0.1.0 lazy-loader==0.6
      librosa==0.11.0 lightning==2.6.6 lightning-utilities==0.15.3 linear-operator==0.6.1 llvmlite==0.50.0 lmdb==3.0.0
      mako==1.4.3 markdown==3.11.4 markdown-it-py==4.4.0 markupsafe==3.0.4 matplotlib==3.11.2 mdurl==0.1.2
      ml-dtypes==0.7.0 mmcv-lite==2.2.0 mmengine==0.10.7 monai==1.6.2 mpmath==1.3.0 msgpack==1.2.4 multidict==7.3.0
      multipledispatch==1.0.0 multiprocess==0.70.19 murmurhash==1.0.16 mypy-extensions==1.2.0 narwhals==2.31.0
      networkx==3.6.1 ninja==1.13.2 nltk==3.10.4 numba==0.68.1 numpy==2.4.6 nvidia-ml-py==13.620.70 omegaconf==2.3.1
      onnx==1.24.0 onnx-ir==1.2.0 onnxruntime==1.32.0 onnxscript==0.7.2 opacus==1.6.0 opencv-python==4.14.0.94
      opencv-python-headless==4.14.0.94 opentelemetry-api==1.46.2 opt-einsum==3.4.0 optuna==5.1.0 orjson==3.13.0
      packaging==26.4 pandas==2.3.3 peft==0.22.0 pillow==11.3.0 pip==26.3.1 platformdirs==4.16.0 polars==2.2.0
      polars-runtime-32==2.2.0 pooch==1.9.0 preshed==3.0.16 propcache==0.5.4 protobuf==7.37.1 psutil==7.2.2
      pyarrow==27.0.0 pycocotools==2.0.11 pycparser==3.12 pydantic==2.12.3 pydantic-core==2.41.4 pydub==0.25.1
      pygments==2.21.1 pyparsing==3.3.4 pyre-extensions==0.0.32 python-dateutil==4.0.0 python-multipart==0.0.37
      pytorch-lightning==2.6.6 pytz==2026.6 pyvers==0.2.3 pyyaml==6.0.5 regex==2026.12.23 requests==2.34.2 rich==15.0.0
      ruff==0.17.8 safehttpx==0.1.9 safetensors==0.8.0 scikit-image==0.26.0 scikit-learn==1.9.1 scipy==1.17.1
      segmentation-models-pytorch==0.6.0 semantic-version==2.10.0 sentence-transformers==5.7.0 sentencepiece==0.2.3
      setuptools==80.10.2 shellingham==1.5.4 simsimd==6.5.16 smart-open==10.0.6 soundfile==0.14.0 soxr==1.2.0
      spacy==3.8.21 spacy-legacy==3.0.12 spacy-loggers==1.0.5 sqlalchemy==2.1.10 srsly==2.5.6 stable-baselines3==2.9.2
      starlette==0.52.1 stringzilla==5.3.2 sympy==1.14.0 tensorboard==2.22.0 tensorboard-data-server==0.7.2
      tensordict==0.14.3 termcolor==3.4.0 thinc==10.0.0 threadpoolctl==3.8.0 tifffile==2026.3.3 tiktoken==0.14.0
      timm==1.0.32 tokenizers==0.22.2 tomlkit==0.13.3 torch==2.8.0 torch-geometric==2.8.1 torchaudio==2.8.0
      torchinfo==1.8.0 torchmetrics==1.9.0 torchvision==0.23.0 tqdm==4.70.2 transformers==4.57.6 trl==0.25.1
      truststore==0.10.5 typer==0.29.5 typing-extensions==4.16.0 typing-inspect==0.9.0 typing-inspection==0.4.5
      tzdata==2026.6 ultralytics==8.4.190 ultralytics-platform==0.1.99 ultralytics-thop==2.2.3 urllib3==2.8.1
      uvicorn==0.58.0 wasabi==1.1.3 weasel==1.1.0 websockets==15.0.1 werkzeug==3.1.9 wrapt==2.5.2 xxhash==4.1.0
      yapf==0.43.0 yarl==1.25.1 zipp==4.1.2
    `),
  },
];

/** What `npm run confirm` needs to unpack GPU kernels. */
export const EXTRACTOR: Environment = {
  name: 'extractor',
  installer: 'uv',
  build: 'cpu',
  packages: pins('python==3.11 lz4==4.4.5 zstandard==0.26.0'),
};

/** Releases that are only unpacked and read, to confirm wordings, each with a Python that it has a wheel for. */
export const READ_ONLY: { package: string; version: string; python: string }[] = [
  // The older environments are CPU builds, and lack the CUDA wordings of their time.
  { package: 'torch', version: '2.4.1', python: '3.11' },
  { package: 'torch', version: '1.13.1', python: '3.10' },
  { package: 'torch', version: '1.4.0', python: '3.8' },
  ...Object.entries(
    pins(`
      allennlp==2.10.1 axolotl==0.21.0 coqui-tts==0.28.0 coremltools==9.0 ctranslate2==4.9.4 deepspeed==0.20.3
      dgl==2.1.0 espnet==202611 faster-whisper==1.2.1 flashinfer-python==0.7.8 llamafactory==0.9.5 megatron-core==0.21.0
      mmdet==3.3.0 mujoco==4.2.0 nibabel==5.5.0 nnunetv2==2.8.1 pydicom==3.0.2 ray==2.61.0 scikit-learn==1.10.0
      sglang==1.0.1 speechbrain==1.1.2 torchao==0.18.0 torchtext==0.18.0 unsloth==2026.10.9 verl==0.9.1 vllm==0.35.0
      wandb==0.32.0 whisperx==3.8.6 xformers==0.0.36 yolov5==7.0.14
    `),
  ).map(([name, version]) => ({ package: name, version, python: '3.12' })),
];
