"""Where a model runs, and in which number type."""

from typing import Any

import torch
import transformers
from torch.nn import functional

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
_THREADS = torch.get_num_threads()


def hardware() -> tuple[str, torch.dtype]:
    if torch.cuda.is_available():
        return "cuda", torch.float32
    if torch.backends.mps.is_available():
        return "mps", torch.float32
    # Without hardware for it, bfloat16 is slower than float32.
    abilities = torch.cpu.get_capabilities()
    native = abilities.get("avx512_bf16") or abilities.get("amx_bf16")
    return "cpu", torch.bfloat16 if native else torch.float32


def spare_a_core(spares: bool) -> None:
    wanted = max(_THREADS - spares, 1)
    if torch.get_num_threads() != wanted:
        torch.set_num_threads(wanted)


def free_gpu_memory() -> int | None:
    return torch.cuda.mem_get_info()[0] if torch.cuda.is_available() else None


def for_inference(model: Any) -> Any:
    """A loaded encoder on its device. It can no longer be trained or saved."""
    device, dtype = hardware()
    model = model.to(device).eval().requires_grad_(False)
    has_onednn = torch.backends.mkldnn.is_available()  # type: ignore[no-untyped-call]
    if (device, dtype) == ("cpu", torch.float32) and has_onednn:
        for name, layer in list(model.base_model.named_modules()):
            if type(layer) is torch.nn.Linear:
                model.base_model.set_submodule(name, _OneDnnLinear(layer))
        # The rest are views of the weights' file, and would keep all of it in memory.
        for parameter in model.parameters():
            parameter.data = parameter.data.clone()
    return model


class _OneDnnLinear(torch.nn.Module):
    """torch uses oneDNN for bfloat16 by itself; float32 it gives to MKL, which is slow on AMD."""

    def __init__(self, layer: torch.nn.Linear) -> None:
        super().__init__()
        self.weight = layer.weight.to_mkldnn()
        self.bias = None if layer.bias is None else layer.bias.to_mkldnn()

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return functional.linear(inputs.to_mkldnn(), self.weight, self.bias).to_dense()
