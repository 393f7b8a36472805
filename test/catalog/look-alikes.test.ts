import { describe, expect, it } from 'vitest';
import { diagnoserFor } from '../../src/catalog/diagnoser.js';
import { loadCatalog } from '../../src/catalog/load.js';

const diagnose = diagnoserFor(loadCatalog().entries);
const answer = (text) => {
  const { outcome, matches } = diagnose(text);
  return `${outcome} ${matches[0]?.id}`;
};
const traceback = (file, code, error) =>
  `Traceback (most recent call last):\n  File "${file}", line 3, in main\n    ${code}\n${error}\n`;
const failed = (command, status = 1, file = 'run.py') =>
  traceback(
    file,
    'subprocess.check_call(command)',
    `subprocess.CalledProcessError: Command '${command}' returned non-zero exit status ${status}.`,
  );

describe('a failed child process', () => {
  it.each([
    [failed("['git', 'pull']", 128), 'general external-command-failed'],
    [failed("['/usr/bin/python3', '-m', 'pip', 'install', 'x']"), 'general external-command-failed'],
    [failed("['/usr/bin/python3', 'a.py']", 1, 'accelerate/commands/launch.py'), 'diagnosed subprocess-failed'],
    [failed("['python.exe', 'a.py']", 3221225477), 'diagnosed windows-access-violation'],
    [failed("['python', 'a.py']", 137), 'diagnosed process-killed'],
    [failed("['ninja', '-v']", 1, 'torch/utils/cpp_extension.py'), 'diagnosed extension-build-failed'],
  ])('is told apart by its command and status: %#', (text, expected) => {
    expect(answer(text)).toBe(expected);
  });

  it.each([
    [
      traceback('a.py', 'f()', 'RuntimeError: CUDA error: device-side assert triggered'),
      'diagnosed device-side-assert',
    ],
    [traceback('a.py', 'f()', "KeyError: 'label'"), 'general key-error'],
    ['Segmentation fault (core dumped)\n', 'diagnosed segmentation-fault'],
  ])('loses to what the child printed: %#', (above, expected) => {
    expect(answer(above + failed("['python', 'a.py']"))).toBe(expected);
  });
});

describe('words that two problems share', () => {
  it.each([
    [traceback('a.py', "row['rank']", "KeyError: 'rank'"), 'general key-error'],
    [traceback('a.py', "os.environ['RANK']", "KeyError: 'RANK'"), 'diagnosed distributed-env-not-set'],
    ["AttributeError: 'Net' object has no attribute 'module'", 'diagnosed model-not-wrapped'],
    ["AttributeError: 'NoneType' object has no attribute 'module'", 'general none-value'],
    [
      'RuntimeError: cuda runtime error (11) : invalid argument at /pytorch/aten/src/THC/THCTensorCopy.cu:20',
      'diagnosed cuda-invalid-argument',
    ],
    [
      'RuntimeError: CUDA error: CUBLAS_STATUS_EXECUTION_FAILED\nRuntimeError: CUDA error: device-side assert triggered',
      'diagnosed device-side-assert',
    ],
  ])('lead to the right page: %#', (text, expected) => {
    expect(answer(text)).toBe(expected);
  });
});

describe('everyday words', () => {
  const notZip = 'zipfile.BadZipFile: File is not a zip file';
  const product = (rows) => `RuntimeError: mat1 and mat2 shapes cannot be multiplied (${rows}x768 and 4096x1536)`;
  const noFile = 'FileNotFoundError: [WinError 2] The system cannot find the file specified';
  const notIterable = "TypeError: argument of type 'bool' is not iterable";
  const noKey = "KeyError: 'Non-existent config key: MODEL.DEPTH'";
  const noType = 'ValueError: Unknown model type models, exiting!';
  const emptyRange = 'ValueError: empty range for randrange() (0, -3, -3)';
  const converted = 'UserWarning: Trying to convert audio automatically from float32 to 16-bit int format.';

  it.each([
    ['comfyui-server-gone', 'ComfyUI Error Report\nTypeError: Failed to fetch', 'TypeError: Failed to fetch'],
    [
      'gradio-localhost-not-accessible',
      'ValueError: When localhost is not accessible, a shareable link must be created.',
      'Something went wrong Expecting value: line 1 column 1 (char 0)',
    ],
    ['gradio-audio-converted', converted, `${converted}\nFailed to load the speaker file`],
    [
      'archive-damaged',
      traceback('torchvision/datasets/utils.py', 'zipfile.ZipFile(path)', notZip),
      traceback('a.py', 'pd.read_excel(path)', notZip),
    ],
    [
      'smpl-model-path',
      traceback('smplx/body_models.py', 'create(path)', noType),
      traceback('a.py', 'build(config)', noType),
    ],
    [
      'detectron2-not-registered',
      traceback('detectron2/config/config.py', 'self.merge_from_other_cfg(loaded_cfg)', noKey),
      traceback('a.py', 'cfg.merge_from_file(path)', noKey),
    ],
    [
      'comfyui-text-encoder-not-recognised',
      traceback('comfy/ops.py', 'F.linear(x, weight)', product(256)),
      traceback('a.py', 'self.fc(x)', product(256)),
    ],
    [
      'checkpoint-entry-missing',
      traceback('a.py', "start = checkpoint['epoch']", "KeyError: 'epoch'"),
      traceback('utils/checkpoint.py', "start = config['epoch']", "KeyError: 'epoch'"),
    ],
    [
      'ffmpeg-not-found',
      traceback('pydub\\utils.py', 'Popen(command)', noFile),
      traceback('a.py', 'os.remove(ffmpeg_output)', noFile),
    ],
    [
      'gradio-dependency-mismatch',
      traceback('gradio_client/utils.py', 'if "const" in schema:', notIterable),
      traceback('gradio_app.py', "if 'a' in flag:", notIterable),
    ],
    [
      'trainer-no-loss',
      traceback('transformers/utils/generic.py', 'return inner_dict[k]', "KeyError: 'loss'"),
      traceback('transformers/utils/generic.py', 'output = func(self)', "KeyError: 'loss'"),
    ],
    [
      'crop-larger-than-image',
      traceback('a.py', 'random.randint(0, width - crop_size)', emptyRange),
      traceback('crop-disease/a.py', 'random.randint(0, len(files) - 4)', emptyRange),
    ],
    [
      'cyclegan-dataset-folders',
      'AssertionError: ./maps/trainA is not a valid directory',
      'AssertionError: ./data/train is not a valid directory',
    ],
    [
      'spconv-output-empty',
      'RuntimeError: N > 0 assert faild. CUDA kernel launch blocks must be positive, but got N= 0',
      'RuntimeError: N > 0 ASSERT FAILED at ATen/cuda/detail/KernelUtils.h:20. CUDA kernel launch blocks must be positive, but got N=0',
    ],
    [
      'triton-server-model-failed',
      'error: creating server: Internal - failed to load all models',
      'ERROR Failed to load all models: timeout',
    ],
    [
      'tokenizer-json-damaged',
      'Error while loading the tokenizer: expected value at line 1 column 1',
      traceback(
        'tokenize_corpus.py',
        'Config.model_validate_json(text)',
        'pydantic_core._pydantic_core.ValidationError: 1 validation error for Config\n  Invalid JSON: expected value at line 1 column 1 [type=json_invalid]',
      ),
    ],
    [
      'diffusers-image-argument',
      'ValueError: Input is in incorrect format. Currently, we only support numpy.ndarray, torch.Tensor, PIL.Image.Image',
      'ValueError: Input is in incorrect format. Currently, we only support CSV and JSON',
    ],
    ['monai-api-removed', "KeyError: 'image_meta_dict'", "dict_keys(['image', 'label', 'image_meta_dict'])"],
    ['kohya-wrong-base-model', "KeyError: 'time_embed.0.weight'", "RuntimeError: no room for 'time_embed.0.weight'"],
    [
      'kohya-dataset-config-invalid',
      "voluptuous.error.MultipleInvalid: required key not provided @ data['datasets']",
      traceback('/home/user/project/data/datasets/voc.py', 'load()', 'ValueError: no labels'),
    ],
    [
      'cuda-lib-missing-on-windows',
      "LINK : fatal error LNK1181: cannot open input file 'cuda.lib'",
      "LINK : fatal error LNK1181: cannot open input file 'torch_cuda.lib'",
    ],
    [
      'python-h-missing',
      "LINK : fatal error LNK1104: cannot open file 'python312.lib'",
      "LINK : fatal error LNK1104: cannot open file 'boost_python38.lib'",
    ],
  ])('are diagnosed as %s only where the paste bears that out', (id, real, lookAlike) => {
    expect(answer(real)).toBe(`diagnosed ${id}`);
    expect(answer(lookAlike)).not.toBe(`diagnosed ${id}`);
  });

  it("take BasicSR's registry to the page that it shares with detectron2", () => {
    expect(answer(`KeyError: "No object named 'HAT' found in 'arch' registry!"`)).toBe(
      'diagnosed detectron2-not-registered',
    );
  });
});
