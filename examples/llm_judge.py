"""Let a local language model pick the best slogan.

pip install torch transformers
python examples/llm_judge.py [MODEL]

MODEL is a sequence-to-sequence model's name on Hugging Face, or a folder. Answers are kept in
slogans.parwis, so a second run pays for none of them again.
"""

import sys

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

import parwis

SLOGANS = [
    "Fresh bread, baked with love every morning.",
    "We sell bread.",
    "Our bread is rarely stale.",
    "Warm, golden and delicious: taste the difference.",
    "Bread. It exists.",
    "Cheap loaves, no refunds.",
    "Happiness is a warm loaf.",
    "Yesterday's rolls at today's prices.",
    "Good things rise slowly.",
    "You could do worse.",
    "The smell that wakes the street.",
    "Now with fewer mice.",
]
QUESTION = """Slogan A: "{}"
Slogan B: "{}"
Which slogan is more positive about the bakery? Answer A or B."""
TOO_CLOSE = 0.02


def main(name: str = "google/flan-t5-base") -> None:
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForSeq2SeqLM.from_pretrained(name).eval()
    letters = [tokenizer(letter).input_ids[0] for letter in "AB"]
    start = torch.tensor([[model.config.decoder_start_token_id]])

    def preference(first: str, second: str) -> float:
        prompt = tokenizer(QUESTION.format(first, second), return_tensors="pt")
        with torch.inference_mode():
            logits = model(**prompt, decoder_input_ids=start).logits[0, 0, letters]
        return float(logits[0] - logits[1])

    def compare(a: str, b: str) -> object:
        # Small models favour one letter so strongly that only both orders together say anything.
        lead = preference(a, b) - preference(b, a)
        return parwis.TIE if abs(lead) < TOO_CLOSE else a if lead > 0 else b

    result = parwis.find_winner(SLOGANS, compare, seed=0, path="slogans.parwis")
    print(result)
    print(result.standing[["p_best", "wins", "comparisons"]].round(2).to_string())


if __name__ == "__main__":
    main(*sys.argv[1:])
