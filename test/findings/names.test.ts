import { describe, expect, it } from 'vitest';
import { diagnoserFor } from '../../src/catalog/diagnoser.js';
import { loadCatalog } from '../../src/catalog/load.js';

const diagnose = diagnoserFor(loadCatalog().entries.filter(({ area }) => area === 'imports'));
const SITE = '/home/user/venv/lib/python3.10/site-packages';

function answer(paste: string) {
  const { outcome, matches } = diagnose(paste);
  return outcome === 'diagnosed' ? { id: matches[0]?.id, ...matches[0]?.finding } : undefined;
}

const traceback = (message: string, ...frames: [file: string, code: string, name?: string][]) =>
  [
    'Traceback (most recent call last):',
    ...frames.map(([file, code, name = '<module>']) => `  File "${file}", line 7, in ${name}\n    ${code}`),
    message,
  ].join('\n');

describe('the release that made the change', () => {
  it.each([
    ["ImportError: cannot import name 'cached_download' from 'huggingface_hub'", 'in 0.26', 'huggingface_hub<0.26'],
    ["AttributeError: module 'torch' has no attribute 'compiler'", 'added to torch in 2.1', 'torch>=2.1'],
    ["ModuleNotFoundError: No module named 'torch._six'", 'removed from torch in 2.0', 'torch<2.0'],
    ["ImportError: cannot import name 'AdamW' from 'transformers'", 'in 4.50', 'transformers<4.50'],
    ["AttributeError: module 'PIL.Image' has no attribute 'ANTIALIAS'", 'in 10.0', 'pillow<10.0'],
    ["AttributeError: module 'numpy' has no attribute 'float'.", 'in 1.24', 'numpy<1.24'],
    [
      'AttributeError: `np.float_` was removed in the NumPy 2.0 release. Use `np.float64` instead.',
      'in 2.0',
      'numpy<2.0',
    ],
    ['AttributeError: `ptp` was removed from the ndarray class in NumPy 2.0.', 'in 2.0', 'numpy<2.0'],
    ["AttributeError: module 'torch' has no attribute 'float8_e4m3fn'", 'in 2.1', 'torch>=2.1'],
    [
      "TypeError: hf_hub_download() got an unexpected keyword argument 'use_auth_token'",
      'in 1.0',
      'huggingface_hub<1.0',
    ],
    [
      "TypeError: Accelerator.__init__() got an unexpected keyword argument 'dispatch_batches'",
      'in 1.0',
      'accelerate<1.0',
    ],
    ["AttributeError: module 'torch' has no attribute 'bool'", 'in 1.1', 'torch>=1.1'],
    ["ImportError: cannot import name 'logging' from 'diffusers'", 'added to diffusers in 0.3', 'diffusers>=0.3'],
    ["ImportError: cannot import name 'kaiser' from 'scipy.signal'", 'in 1.13', 'scipy<1.13'],
    ["ImportError: cannot import name 'compare_ssim' from 'skimage.measure'", 'in 0.18', 'scikit-image<0.18'],
    ["TypeError: div() got an unexpected keyword argument 'rounding_mode'", 'in 1.8', 'torch>=1.8'],
    ["TypeError: 'weights_only' is an invalid keyword argument for Unpickler()", 'in 1.13', 'torch>=1.13'],
  ])('is given for %s', (paste, text, requirement) => {
    expect(answer(paste)?.text).toContain(text);
    expect(answer(paste)?.command).toBe(`python -m pip install "${requirement}"`);
  });

  it('is a range where the releases between two were not read', () => {
    const found = answer("ModuleNotFoundError: No module named 'timm.models.layers.helpers'");
    expect(found?.text).toContain('after 0.6.13 and no later than 0.9.0');
    expect(found?.command).toContain('timm<=0.6.13');
  });

  it('is bounded on both sides for a short-lived name', () => {
    expect(answer("ImportError: cannot import name 'LossKwargs' from 'transformers.utils'")?.command).toContain(
      'transformers>=4.47,<4.54',
    );
  });

  it('is the removal for a name that came back much later', () => {
    const found = answer("AttributeError: module 'numpy' has no attribute 'bool'.");
    expect(found?.text).toMatch(/in 1\.24\..*again from 2\.0/);
  });

  it('comes with the new home of a name that moved', () => {
    expect(answer("ImportError: cannot import name 'randn_tensor' from 'diffusers.utils'")?.text).toContain(
      'from diffusers.utils.torch_utils import randn_tensor',
    );
    expect(answer("ModuleNotFoundError: No module named 'transformers.modeling_bert'")?.text).toContain(
      'transformers.models.bert.modeling_bert',
    );
  });
});

describe('the way to go', () => {
  const importer = (root: string) =>
    traceback("ImportError: cannot import name 'cached_download' from 'huggingface_hub'", [
      `${SITE}/${root}/utils.py`,
      'from huggingface_hub import cached_download',
    ]);

  it('is to upgrade the maintained package that the frames name', () => {
    expect(answer(importer('diffusers'))).toMatchObject({
      id: 'hub-cached-download-removed',
      text: expect.stringContaining('Update `diffusers`') as string,
      command: '/home/user/venv/bin/python -m pip install --upgrade diffusers',
    });
  });

  it('is never to install a package known only from the paste', () => {
    expect(answer(importer('somelib'))?.text).toContain('Update `somelib`');
    expect(answer(importer('somelib'))?.command).toMatch(/install "huggingface_hub<0\.26"$/);
  });

  it("is not a pin that has no wheel for the user's Python", () => {
    const found = answer(
      traceback("AttributeError: module 'numpy' has no attribute 'typeDict'", [
        '/home/user/venv/lib/python3.13/site-packages/somelib/a.py',
        'np.typeDict',
      ]),
    );
    expect(found?.text).toContain('needs Python 3.11 or older');
    expect(found?.command).toBeUndefined();
  });
});

describe('wordings', () => {
  it.each([
    ['without quotes', 'ImportError: cannot import name zero_gradients from torch.autograd.gradcheck', 'name-removed'],
    ['curly quotes', 'AttributeError: module ‘torch’ has no attribute ‘xpu’', 'name-added-later'],
    [
      'a hint',
      "AttributeError: module 'torch' has no attribute 'compiler'. Did you mean: 'compile'?",
      'name-added-later',
    ],
    [
      'eaten underscores',
      "TypeError: LoraConfig.init() got an unexpected keyword argument 'use_dora'",
      'name-added-later',
    ],
    ['a class', "AttributeError: type object 'DynamicCache' has no attribute 'from_batch_splits'", 'name-removed'],
    [
      'Python 3.6',
      traceback("ImportError: cannot import name 'zero_gradients'", [
        'a.py',
        'from torch.autograd.gradcheck import zero_gradients',
      ]),
      'name-removed',
    ],
    [
      'Python 2, attribute',
      traceback("AttributeError: 'module' object has no attribute 'SiLU'", ['a.py', 'nn.SiLU()']),
      'name-added-later',
    ],
    ['Python 2, module', traceback('ImportError: No module named fx', ['a.py', 'import torch.fx']), 'name-added-later'],
    [
      'a bare constructor',
      traceback("TypeError: __init__() got an unexpected keyword argument 'batch_first'", [
        'a.py',
        'Block(nn.TransformerEncoderLayer(Size(d), 8, batch_first=True))',
      ]),
      'name-added-later',
    ],
    [
      "a method of nn.Module on the user's subclass",
      traceback(
        "AttributeError: 'Net' object has no attribute 'get_submodule'",
        ['a.py', 'net.get_submodule("fc")'],
        [`/venv/lib/python3.7/site-packages/torch/nn/modules/module.py`, 'type(self).__name__, name))', '__getattr__'],
      ),
      'name-added-later',
    ],
  ])('are read with %s', (_, paste, id) => {
    expect(answer(paste)?.id).toBe(id);
  });
});

describe('a message that does not say whose name it is', () => {
  it.each([
    ["AttributeError: 'Tensor' object has no attribute 'ndim'", /takes the `Tensor` to be PyTorch's.* in 1\.2/],
    ["TypeError: __init__() got an unexpected keyword argument 'persistent_workers'", /`DataLoader` fits.* in 1\.7/],
    ["ImportError: cannot import name 'InterpolationMode'", /`torchvision.transforms` fits.* in 0\.9/],
  ])('is answered with the assumption stated: %s', (paste, text) => {
    expect(answer(paste)?.text).toMatch(text);
  });

  it.each(['compute_loss', 'MyTrainer.compute_loss'])('is an override where %s is a hook', (method) => {
    const found = answer(`TypeError: ${method}() got an unexpected keyword argument 'num_items_in_batch'`);
    expect(found?.id).toBe('override-lacks-new-argument');
  });
});

describe('a keyword that was passed on', () => {
  it('is not blamed on the frame that only relays it', () => {
    const found = answer(
      traceback(
        "TypeError: LlamaRotaryEmbedding.forward() got an unexpected keyword argument 'seq_len'",
        ['/home/user/patch.py', 'self.rotary_emb(v, seq_len=n)'],
        [`${SITE}/torch/nn/modules/module.py`, 'return forward_call(*args, **kwargs)', '_call_impl'],
      ),
    );
    expect(found?.text).toContain('user/patch.py');
    expect(found?.command).toContain('transformers<4.39');
  });

  it('is traced to a saved config when the package unpacks one', () => {
    const found = answer(
      traceback("TypeError: __init__() got an unexpected keyword argument 'enable_lora'", [
        `${SITE}/peft/utils/config.py`,
        'config = cls(**kwargs)',
        'from_pretrained',
      ]),
    );
    expect(found?.text).toMatch(/removed from peft in 0\.3.*saved config/);
  });
});

describe('an install that is at fault', () => {
  it('is blamed, with no pin, when a package misses its own name', () => {
    const found = answer(
      traceback("ModuleNotFoundError: No module named 'torch._six'", [
        `${SITE}/torch/optim/adam.py`,
        'from torch._six import inf',
      ]),
    );
    expect(found?.id).toBe('package-install-mixed');
    expect(found?.command).toMatch(/pip show torch$/);
  });

  it("is blamed when the name is far older than the user's Python", () => {
    const message = (python: string) =>
      `ImportError: cannot import name 'Trainer' from 'transformers' (/usr/lib/python${python}/site-packages/transformers/__init__.py)`;
    expect(answer(message('3.12'))?.id).toBe('package-install-mixed');
    expect(answer(message('3.7'))?.id).toBe('name-added-later');
  });

  it.each([
    ["ImportError: cannot import name 'AdamW' from 'transformers' (/home/user/transformers.py)", 'file'],
    ["ModuleNotFoundError: No module named 'torch.nn'; 'torch' is not a package", 'file'],
    [
      "AttributeError: module 'torch' has no attribute 'zeros' (consider renaming '/home/user/torch.py' if it has the same name as a library you intended to import)",
      'file',
    ],
    ["ImportError: cannot import name 'AutoModel' from 'transformers' (unknown location)", 'folder'],
    ["ImportError: cannot import name 'load_dataset' from 'datasets' (/home/user/datasets/__init__.py)", 'folder'],
  ])('is told from a shadow in %s', (paste, kind) => {
    expect(answer(paste)).toMatchObject({ id: 'package-shadowed', case: kind });
  });

  it("is told from a user's file that is named like a standard module", () => {
    const found = answer(
      traceback(
        "AttributeError: partially initialized module 'torch' has no attribute 'rand' (most likely due to a circular import)",
        ['/home/user/train.py', 'import torch'],
        [`${SITE}/torch/__init__.py`, 'import random'],
        ['/home/user/random.py', 'torch.rand(1)'],
      ),
    );
    expect(found?.text).toContain('your own `/home/user/random.py`');
  });
});

describe('what is absent', () => {
  it('gets its install name', () => {
    expect(answer("ModuleNotFoundError: No module named 'cv2'")?.command).toBe('python -m pip install opencv-python');
  });

  it('gets no command where PyPI has a stranger of that name', () => {
    expect(answer("ModuleNotFoundError: No module named 'apex'")).toEqual({
      id: 'package-not-installed',
      text: expect.stringContaining('unrelated') as string,
    });
  });

  it.each([
    ["ImportError: cannot import name '_C' from 'maskrcnn_benchmark'", 'extension-not-built'],
    ["ModuleNotFoundError: No module named 'fairseq.data.data_utils_fast'", 'extension-not-built'],
    ["ImportError: cannot import name 'libbleu' from 'fairseq'", 'extension-not-built'],
    ["ModuleNotFoundError: No module named 'torchvision._C'", 'extension-not-built'],
    ["ImportError: cannot import name 'deform_conv_cuda' from 'mmdet.ops.dcn'", 'extension-not-built'],
    ["ModuleNotFoundError: No module named 'correlation_cuda'", 'extension-not-built'],
    ["AttributeError: module 'torch.utils' has no attribute 'tensorboard'", 'submodule-not-imported'],
  ])('is told apart in %s', (paste, id) => {
    expect(answer(paste)?.id).toBe(id);
  });
});

describe('nothing is diagnosed for', () => {
  it.each([
    ['a name that no release had', "AttributeError: module 'torch' has no attribute 'optimm'"],
    ['a slip of case', "AttributeError: module 'torch.optim' has no attribute 'adam'"],
    ["the user's module", "ImportError: cannot import name 'AdamW' from 'utils' (/home/user/utils.py)"],
    ["the user's package", "ModuleNotFoundError: No module named 'models.common'"],
    ["a project's own datasets", "ModuleNotFoundError: No module named 'datasets.utils'"],
    ['a class that anyone may have', "AttributeError: 'Dataset' object has no attribute 'class_encode_column'"],
    ['a constructor that nothing places', "TypeError: __init__() got an unexpected keyword argument 'warmup_ratio'"],
    ['an array in place of a tensor', "AttributeError: 'numpy.ndarray' object has no attribute 'device'"],
    ["another framework's tensor", "In Keras: AttributeError: 'Tensor' object has no attribute 'ndim'"],
    ['a tensor taken for a list', "AttributeError: 'Tensor' object has no attribute 'index'"],
    ['a name that only a stub has', "AttributeError: module 'torch' has no attribute 'Module'"],
    [
      'a much-copied class',
      "TypeError: VisionTransformer.__init__() got an unexpected keyword argument 'representation_size'",
    ],
    ["everyone's function", "TypeError: load_checkpoint() got an unexpected keyword argument 'map_location'"],
    [
      'a class that its package dropped',
      "TypeError: Accuracy.__init__() got an unexpected keyword argument 'compute_on_step'",
    ],
    [
      'a member that __getattr__ took over',
      "AttributeError: 'Qwen2Tokenizer' object has no attribute 'additional_special_tokens'",
    ],
    ['a script named like an extension', "ModuleNotFoundError: No module named 'train_cuda'"],
    [
      "a library's keyword given to the user's class",
      traceback("TypeError: __init__() got an unexpected keyword argument 'batch_first'", [
        'a.py',
        'Net(batch_first=True)',
      ]),
    ],
    ['what depends on the build', "AttributeError: module 'torch.distributed' has no attribute 'ProcessGroup'"],
    ["TorchScript's namespace", "ModuleNotFoundError: No module named '__torch__'"],
    ['a name with stray emphasis', "TypeError: *load_it() got an unexpected keyword argument 'strict_mode'"],
    ["a key of JavaScript's objects", "ModuleNotFoundError: No module named 'constructor'"],
    [
      'a module that a pickle names',
      traceback("ModuleNotFoundError: No module named 'torch.nn.backends'", [
        `${SITE}/torch/serialization.py`,
        'return super().find_class(mod_name, name)',
        'find_class',
      ]),
    ],
    [
      "the user's class of a library's name",
      `from mylib import LoraConfig\nTypeError: LoraConfig.__init__() got an unexpected keyword argument 'use_dora'`,
    ],
  ])('%s', (_, paste) => {
    expect(answer(paste)).toBeUndefined();
  });
});
