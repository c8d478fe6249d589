"""The peers' side of encoder.py: reads a job as JSON and prints the result. Needs nothing of Vetra's."""

import json
import sys
import time


def sentence_vectors(name, texts):
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(name, device="cpu")
    model.encode(texts[:4])
    wall, cpu = time.perf_counter(), time.process_time()
    vectors = model.encode(texts)
    return {"wall": time.perf_counter() - wall, "cpu": time.process_time() - cpu, "vectors": vectors.tolist()}


def bert_scores(name, hypotheses, references, layer):
    from bert_score import score

    return score(hypotheses, references, model_type=name, num_layers=layer, device="cpu")[2].tolist()


if __name__ == "__main__":
    name, *arguments = json.load(sys.stdin)
    print(json.dumps({"encode": sentence_vectors, "bertscore": bert_scores}[name](*arguments)))
